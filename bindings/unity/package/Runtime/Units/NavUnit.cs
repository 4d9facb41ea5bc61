using System;
using MoonNavKit.Native;
using static MoonNavKit.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace MoonNavKit
{
    /// <summary>How a unit is faring.</summary>
    public enum NavUnitState
    {
        /// <summary>It is on its way, though it may be held up.</summary>
        Moving = (int)MNK_AGENT_MOVING,
        /// <summary>It is at the end of its last move, or in range of its quarry.</summary>
        Arrived = (int)MNK_AGENT_ARRIVED,
        /// <summary>It waits for its route.</summary>
        Pending = (int)MNK_AGENT_PENDING,
        /// <summary>It waits to take a link.</summary>
        AtLink = (int)MNK_AGENT_AT_LINK,
        /// <summary>It is as near as it can get, and sets out again when a way opens.</summary>
        CutOff = (int)MNK_AGENT_CUT_OFF,
        /// <summary>It has no command, or holds.</summary>
        Idle = (int)MNK_AGENT_IDLE,
    }

    /// <summary>What has befallen a unit.</summary>
    public enum NavEventKind
    {
        /// <summary>It has stopped at the end of a move.</summary>
        Arrived = (int)MNK_EVENT_ARRIVED,
        /// <summary>It is as near as it can get.</summary>
        CutOff = (int)MNK_EVENT_CUT_OFF,
        /// <summary>It has come within range of its quarry.</summary>
        InRange = (int)MNK_EVENT_IN_RANGE,
        /// <summary>It has taken a link, or waits for the game to move it along one.</summary>
        AtLink = (int)MNK_EVENT_AT_LINK,
    }

    /// <summary>Names a unit of a <see cref="NavSimulation"/>, which never gives an id twice. The default is none.</summary>
    public readonly struct NavUnit : IEquatable<NavUnit>
    {
        /// <summary>Names the unit that has this id.</summary>
        public NavUnit(ulong id) => Id = id;

        /// <summary>It stays the same through a save.</summary>
        public ulong Id { get; }

        /// <summary>A small number that no other unit has while this one lives, for arrays of your own.</summary>
        public int Index => (int)(Id % MNK_MAX_AGENTS);

        /// <summary>Whether they name the same unit.</summary>
        public static bool operator ==(NavUnit left, NavUnit right) => left.Id == right.Id;

        /// <summary>Whether they name different units.</summary>
        public static bool operator !=(NavUnit left, NavUnit right) => left.Id != right.Id;

        /// <inheritdoc/>
        public bool Equals(NavUnit other) => Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is NavUnit other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();
    }

    /// <summary>A unit as it was when it was read, in the units of the grid's frame.</summary>
    public readonly struct NavUnitInfo
    {
        private readonly mnk_unit_state state;

        internal NavUnitInfo(mnk_unit_state state) => this.state = state;

        /// <summary>The default, if the unit asked for is gone.</summary>
        public NavUnit Unit => new(state.id);

        /// <summary>Its centre.</summary>
        public Vector2 Position => Interop.Narrow(state.position);

        /// <summary>In units a second.</summary>
        public Vector2 Velocity => new(state.velocity_x, state.velocity_y);

        /// <summary>The radius of its body.</summary>
        public float Radius => state.radius;

        /// <summary>For about how long it has been trying to move and getting nowhere.</summary>
        public float HeldUpSeconds => state.held_up_seconds;

        /// <summary>How it is faring.</summary>
        public NavUnitState State => (NavUnitState)state.state;

        /// <summary>From 0 to 31.</summary>
        public int Team => (int)state.team;
    }

    /// <summary>Something that befell a unit in the last step.</summary>
    public readonly struct NavEvent
    {
        private readonly mnk_event native;

        internal NavEvent(mnk_event native) => this.native = native;

        /// <summary>It may have been removed since.</summary>
        public NavUnit Unit => new(native.unit);

        /// <summary>What befell it.</summary>
        public NavEventKind Kind => (NavEventKind)native.kind;

        /// <summary>Where it was; or at a link, the centre of the far cell.</summary>
        public Vector2 Position => Interop.Narrow(native.position);
    }
}

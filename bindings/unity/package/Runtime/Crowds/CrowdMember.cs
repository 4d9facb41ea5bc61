#if UNITY_5_3_OR_NEWER
using System;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>
    /// Names one agent of a <see cref="NavCrowd"/>, which needs no GameObject. Copies name the same agent.
    /// Positions and lengths are the world's.
    /// </summary>
    public readonly struct CrowdMember : IEquatable<CrowdMember>
    {
        private readonly NavCrowd crowd;
        private readonly CrowdWorld world;

        internal CrowdMember(NavCrowd crowd, CrowdWorld world, NavUnit unit) => (this.crowd, this.world, Unit) = (crowd, world, unit);

        /// <summary>False once it is removed, or its crowd destroyed. Then all else but <see cref="Remove"/> throws.</summary>
        public bool IsValid => world != null && world.Holds(Unit);

        /// <summary>Its id, which stays the same through a save.</summary>
        public NavUnit Unit { get; }

        /// <summary>Its component, or null if it has no object.</summary>
        public NavAgent Agent => Body.Component;

        /// <summary>
        /// Its centre. That is on the ground if the map has heights, and otherwise keeps the height above the map that it was
        /// given. Setting it keeps an order that it has yet to carry out.
        /// </summary>
        public Vector3 Position { get => World.PositionOf(Unit.Index); set => FreshWorld.SetPosition(Unit, value); }

        /// <summary>How far above the ground its position is, on a map that has heights.</summary>
        public float HeightOffset { get => Body.HeightOffset; set => Body.HeightOffset = value; }

        /// <summary>Over the map, in units a second.</summary>
        public Vector3 Velocity => World.Plane.ToWorldVector(world.InfoAt(Unit.Index).Velocity);

        /// <summary>Above 0, and at most 8 of the map's cells. It is led only through gaps that it fits.</summary>
        public float Radius { get => Body.Radius; set => SetBody(value, Speed, Mass); }

        /// <summary>The most that it moves in a second.</summary>
        public float Speed { get => Body.Speed; set => SetBody(Radius, value, Mass); }

        /// <summary>The heavier of two bodies gives less ground. It starts at 1.</summary>
        public float Mass { get => Body.Mass; set => SetBody(Radius, Speed, value); }

        /// <summary>From 0 to 31. One that stands makes way for its own team, and blocks the others.</summary>
        public int Team { get => World.Simulation.Read(Unit).Team; set => World.Simulation.SetTeam(Unit, value); }

        /// <summary>How it is faring. With no order it is <see cref="CrowdAgentState.Moving"/>.</summary>
        public CrowdAgentState State => World.Simulation.Read(Unit).State switch
        {
            NavUnitState.Idle => CrowdAgentState.Moving,
            NavUnitState.CutOff => CrowdAgentState.NoRoute,
            NavUnitState state => (CrowdAgentState)state,
        };

        internal ref CrowdWorld.Body Body => ref World.BodyAt(Unit.Index);

        private CrowdWorld World => IsValid ? world : throw new InvalidOperationException("This member has been removed, or was never added to a crowd.");

        private CrowdWorld FreshWorld => IsValid ? crowd.World : World;

        /// <summary>Whether they name the same agent.</summary>
        public static bool operator ==(CrowdMember left, CrowdMember right) => left.Equals(right);

        /// <summary>Whether they name different agents.</summary>
        public static bool operator !=(CrowdMember left, CrowdMember right) => !left.Equals(right);

        /// <summary>Sends it to a position, or as near as it can get. It may be called in every frame.</summary>
        public void MoveTo(Vector3 position) => MoveTo(position, default);

        /// <summary>The same, which may be queued after its other orders.</summary>
        public void MoveTo(Vector3 position, NavCommandOptions options) =>
            FreshWorld.MoveTo(world.Units.Slice(Unit.Index, 1), position, crowd.GoalTolerance, options);

        /// <summary>Has it close on another until the gap between them is at most <paramref name="reach"/>, and again whenever that grows.</summary>
        public void Chase(CrowdMember quarry, float reach = 0, NavCommandOptions options = default) =>
            FreshWorld.Simulation.Command(NavCommand.Chase(quarry.UnitIn(world), reach / world.Plane.CellSize), Unit, options);

        /// <summary>Has it stand where no other can move it.</summary>
        public void Hold() => World.Simulation.Command(NavCommand.Hold, Unit);

        /// <summary>Ends its orders. It then stands, and makes way for others.</summary>
        public void Stop() => World.Simulation.Command(NavCommand.Stop, Unit);

        /// <summary>Takes it out of the crowd, if it is still there.</summary>
        public void Remove()
        {
            if (IsValid)
            {
                world.Remove(Unit);
            }
        }

        /// <inheritdoc/>
        public bool Equals(CrowdMember other) => world == other.world && Unit == other.Unit;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is CrowdMember other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Unit.GetHashCode();

        internal void SetBody(float radius, float speed, float mass) => FreshWorld.SetBody(Unit, radius, speed, mass);

        internal NavUnit UnitIn(CrowdWorld expected) => world == expected ? Unit : throw new ArgumentException("A member is of another crowd, or of none.");
    }
}
#endif

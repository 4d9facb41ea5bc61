using System;
using MoonNavKit.Native;
using static MoonNavKit.Interop;
using static MoonNavKit.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace MoonNavKit
{
    /// <summary>How a command is carried out.</summary>
    [Flags]
    public enum NavCommandOptions
    {
        /// <summary>It takes the place of the units' other commands.</summary>
        None = 0,
        /// <summary>It follows their other commands.</summary>
        Queued = (int)MNK_COMMAND_QUEUED,
        /// <summary>On a move, the group keeps its shape and its slowest member's pace.</summary>
        InFormation = (int)MNK_COMMAND_IN_FORMATION,
    }

    /// <summary>What units are told to do, in the units of the grid's frame.</summary>
    public readonly unsafe struct NavCommand
    {
        internal readonly mnk_command Native;

        private NavCommand(mnk_command native) => Native = native;

        /// <summary>Be idle: make way for friends, and drift back.</summary>
        public static NavCommand Stop => default;

        /// <summary>Stand, and let nothing push. Routes lead round it.</summary>
        public static NavCommand Hold => new(new mnk_command { kind = MNK_COMMAND_HOLD });

        /// <summary>
        /// Go to a point, or within <paramref name="range"/> of it. If the point is blocked, a unit that gets within
        /// <paramref name="tolerance"/> has arrived.
        /// </summary>
        public static NavCommand MoveTo(Vector2 point, double range = 0, double tolerance = 0) =>
            new(new mnk_command { kind = MNK_COMMAND_MOVE, to = Widen(point), range = range, tolerance = tolerance });

        /// <summary>Go to the nearest of these cells, or if they are all blocked, stand round them.</summary>
        public static NavCommand MoveInto(NavRect area, double range = 0) => area.Width > 0 && area.Height > 0
            ? new(new mnk_command { kind = MNK_COMMAND_MOVE, area = *(mnk_rect*)&area, range = range })
            : throw new ArgumentException("It must hold a cell.", nameof(area));

        /// <summary>Close on a unit until the gap between the two is at most the range, and again whenever it grows.</summary>
        public static NavCommand Chase(NavUnit quarry, double range = 0) =>
            new(new mnk_command { kind = MNK_COMMAND_CHASE, target = quarry.Id, range = range });

        /// <summary>Try to move at this velocity.</summary>
        public static NavCommand Drive(Vector2 velocity) => new(new mnk_command { kind = MNK_COMMAND_DRIVE, to = Widen(velocity) });
    }

    /// <summary>Which units to find, by their centres. <c>teams</c> has a bit for each team that counts.</summary>
    public readonly struct NavQuery
    {
        internal readonly mnk_query Native;

        // The library would take no teams for all.
        internal readonly bool FindsNone;

        private NavQuery(mnk_query native, int teams)
        {
            native.teams = (uint)teams;
            (Native, FindsNone) = (native, teams == 0);
        }

        /// <summary>Every unit.</summary>
        public static NavQuery All(int teams = -1) => new(default, teams);

        /// <summary>Those in a circle.</summary>
        public static NavQuery Circle(Vector2 center, double radius, int teams = -1) =>
            new(new mnk_query { kind = MNK_QUERY_CIRCLE, at = Widen(center), radius = radius }, teams);

        /// <summary>Those in the box between two opposite corners.</summary>
        public static NavQuery Box(Vector2 corner, Vector2 opposite, int teams = -1) =>
            new(new mnk_query { kind = MNK_QUERY_BOX, at = Widen(corner), corner = Widen(opposite) }, teams);

        /// <summary>The nearest to a point, if one other than <paramref name="except"/> is within the radius.</summary>
        public static NavQuery Nearest(Vector2 point, double radius = double.PositiveInfinity, int teams = -1, NavUnit except = default) =>
            new(new mnk_query { kind = MNK_QUERY_NEAREST, at = Widen(point), radius = radius == 0 ? double.Epsilon : radius, except = except.Id }, teams);
    }
}

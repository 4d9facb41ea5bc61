using System;
using static MoonNavKit.Interop;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace MoonNavKit
{
    // Headings for crowds.
    public sealed unsafe partial class FlowField
    {
        /// <summary>
        /// Gives a heading of length 1 for each position on the XY plane, and answers Ok or Pending. An agent
        /// whose own status is not Ok gets a zero heading. Move each at most a quarter of a cell between calls.
        /// </summary>
        public NavStatus Steer(in NavFrame frame, ReadOnlySpan<Vector2> positions, Span<Vector2> headings, Span<NavStatus> statuses = default)
        {
            RequireBatch(positions.Length, headings.Length, nameof(headings), statuses.Length);
            using var self = Read();
            return Check(new RawFlowField(self.Pointer).Steer(frame, positions, headings, statuses));
        }

        /// <summary>The same on the XZ plane. Heights are ignored, and headings are level.</summary>
        public NavStatus SteerXZ(in NavFrame frame, ReadOnlySpan<Vector3> positions, Span<Vector3> headings, Span<NavStatus> statuses = default)
        {
            RequireBatch(positions.Length, headings.Length, nameof(headings), statuses.Length);
            using var self = Read();
            return Check(new RawFlowField(self.Pointer).SteerXZ(frame, positions, headings, statuses));
        }

        /// <summary>The same by integers alone, for lockstep games. Both spans hold x, y pairs in 16.16 cells.</summary>
        public NavStatus SteerFixed(ReadOnlySpan<int> positions, Span<int> headings, Span<NavStatus> statuses = default)
        {
            if (positions.Length % 2 != 0)
            {
                throw new ArgumentException($"positions has {positions.Length} items, and needs x, y pairs.", nameof(positions));
            }
            RequireLength(headings.Length, positions.Length, nameof(headings));
            RequireBatch(positions.Length / 2, headings.Length / 2, nameof(headings), statuses.Length);
            using var self = Read();
            return Check(new RawFlowField(self.Pointer).SteerFixed(positions, headings, statuses));
        }
    }
}

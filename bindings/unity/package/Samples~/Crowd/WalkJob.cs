using System;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace MoonNavKit.Samples
{
    /// <summary>Moves a slice of the crowd along the field, and sends those who arrive back to their starts.</summary>
#if HAS_BURST
    [Unity.Burst.BurstCompile]
#endif
    internal struct WalkJob : IJobParallelFor
    {
        /// <summary>The agents for each index of the job. Many in one call are much faster than one in each.</summary>
        public const int SliceLength = 256;

        public RawFlowField Field;
        public NavFrame Frame;
        public float Distance;
        [ReadOnly] public NativeArray<Vector3> Starts;
        [NativeDisableParallelForRestriction] public NativeArray<Vector3> Positions;

        public void Execute(int index)
        {
            int first = index * SliceLength;
            int count = Math.Min(SliceLength, Positions.Length - first);
            Span<Vector3> positions = Positions.AsSpan().Slice(first, count);
            Span<Vector3> headings = stackalloc Vector3[SliceLength];
            Span<NavStatus> statuses = stackalloc NavStatus[SliceLength];

            // A step of more than a quarter of a cell could end in a wall.
            int steps = (int)(Distance / (0.25 * Frame.CellSize)) + 1;
            for (int step = 0; step < steps; step++)
            {
                Field.SteerXZ(Frame, positions, headings.Slice(0, count), statuses.Slice(0, count));
                for (int i = 0; i < count; i++)
                {
                    bool walks = statuses[i] == NavStatus.Ok;
                    positions[i] = walks ? positions[i] + headings[i] * (Distance / steps) : Starts[first + i];
                }
            }
        }
    }
}

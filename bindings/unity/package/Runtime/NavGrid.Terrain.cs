using System;
using System.Buffers;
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
    // Shapes and heights, in the units of the frame.
    public sealed unsafe partial class NavGrid
    {
        /// <summary>Gives one weight to the cells under a circle, as <see cref="FillPolygon"/> does.</summary>
        public void FillCircle(Vector2 center, double radius, int weight)
        {
            using var grid = Write();
            mnk_position at = Widen(center);
            Check(mnk_grid_fill_circle(grid.Pointer, at.x, at.y, radius, Unsigned(weight, nameof(weight))));
        }

        /// <summary>
        /// Gives one weight to the cells under a polygon that is widened by <paramref name="radius"/>. <see cref="Blocked"/>
        /// takes every cell that it overlaps, and another weight those whose centres are in it.
        /// </summary>
        public void FillPolygon(ReadOnlySpan<Vector2> points, int weight, double radius = 0)
        {
            using var grid = Write();
            mnk_position[] wide = RentWidened(points);
            fixed (mnk_position* first = wide)
            {
                Check(mnk_grid_fill_polygon(grid.Pointer, first, (nuint)points.Length, radius, Unsigned(weight, nameof(weight))));
            }
            ArrayPool<mnk_position>.Shared.Return(wide);
        }

        /// <summary>Blocks the cells that are too steep, and bars the steps that are too high. It opens nothing.</summary>
        /// <param name="heights">The ground at each cell's centre, row by row, with NaN where there is none.</param>
        /// <param name="maxSlope">The steepest ground that is open, as its rise over its run.</param>
        /// <param name="stepHeight">The highest sheer step that can be taken both ways.</param>
        /// <param name="maxDrop">The highest ledge that can be dropped from, though not climbed.</param>
        public void ApplyHeights(ReadOnlySpan<float> heights, float maxSlope = 1, float stepHeight = 0, float maxDrop = 0)
        {
            using var grid = Write();
            mnk_height_options options = HeightOptions(maxSlope, stepHeight, maxDrop);
            fixed (float* first = &First(heights))
            {
                Check(mnk_grid_apply_heights(grid.Pointer, first, (nuint)heights.Length, &options));
            }
        }

        /// <summary>The ground's height at each position, or NaN. It stays level up to a wall or a barrier.</summary>
        public void GetHeightsAt(ReadOnlySpan<float> heights, ReadOnlySpan<Vector2> positions, Span<float> found)
        {
            RequireLength(found.Length, positions.Length, nameof(found));
            using var grid = Read();
            mnk_position[] wide = RentWidened(positions);
            fixed (float* first = &First(heights), answers = found)
            fixed (mnk_position* at = wide)
            {
                Check(mnk_grid_heights_at(grid.Pointer, first, (nuint)heights.Length, at, (nuint)positions.Length, answers));
            }
            ArrayPool<mnk_position>.Shared.Return(wide);
        }

        // The library would take a slope of 0 for the default.
        internal static mnk_height_options HeightOptions(float maxSlope, float stepHeight, float maxDrop) => new()
        {
            struct_size = (uint)sizeof(mnk_height_options),
            max_slope = maxSlope == 0 ? 1e-30f : maxSlope,
            step_height = stepHeight,
            max_drop = maxDrop,
        };
    }
}

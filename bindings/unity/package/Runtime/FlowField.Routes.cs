using System;
using System.Collections.Generic;
using MoonNavKit.Native;
using static MoonNavKit.Interop;
using static MoonNavKit.Native.NativeMethods;

namespace MoonNavKit
{
    // Routes, into a list that the caller reuses.
    public sealed unsafe partial class FlowField
    {
        // .NET Standard 2.1 gives no access to a list's own array.
        [ThreadStatic]
        private static NavCell[] scratch;

        /// <summary>Replaces the list's contents with the route, start and goal included. Unless the answer is Ok, it is empty.</summary>
        public NavStatus GetPath(NavCell start, List<NavCell> cells) => GetRoute(null, start, cells);

        /// <summary>The same as a few of its cells, to be joined by straight lines. The field must be current for the grid.</summary>
        public NavStatus GetWaypoints(NavGrid grid, NavCell start, List<NavCell> cells)
        {
            using var map = NotNull(grid, nameof(grid)).Read();
            return GetRoute(map.Pointer, start, cells);
        }

        private NavStatus GetRoute(mnk_grid* waypointGrid, NavCell start, List<NavCell> cells)
        {
            NotNull(cells, nameof(cells)).Clear();
            using var self = Read();
            NavCell[] buffer = scratch ??= new NavCell[1024];
            nuint length;
            int status;
            while (true)
            {
                fixed (NavCell* first = buffer)
                {
                    status = waypointGrid == null
                        ? mnk_field_path(self.Pointer, start.X, start.Y, (mnk_point*)first, (nuint)buffer.Length, &length)
                        : mnk_field_waypoints(self.Pointer, waypointGrid, start.X, start.Y, (mnk_point*)first, (nuint)buffer.Length, &length);
                }
                if (status != MNK_ERR_BUFFER)
                {
                    break;
                }
                buffer = scratch = new NavCell[Math.Max((int)length, 2 * buffer.Length)];
            }
            NavStatus answer = Check(status);
            foreach (NavCell cell in buffer.AsSpan(0, (int)length))
            {
                cells.Add(cell);
            }
            return answer;
        }
    }
}

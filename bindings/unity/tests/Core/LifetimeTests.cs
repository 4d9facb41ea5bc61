using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Threading;

namespace MoonNavKit.Tests
{
    internal static unsafe class LifetimeTests
    {
        private const long Megabyte = 1 << 20;

        public static void UseAfterDisposeThrows()
        {
            using var liveGrid = new NavGrid(4, 4);
            using var liveField = new FlowField(liveGrid, Maps.Origin);
            var (grid, field, clearance, probe) = (liveGrid.Copy(), liveField.Copy(), new NavClearance(liveGrid, default), new NavProbe());
            Array.ForEach(new IDisposable[] { grid, field, clearance, probe, grid, field }, owner => owner.Dispose());

            Assert.Throws<ObjectDisposedException>("NavGrid", () => grid[0, 0] = 2);
            Assert.Throws<ObjectDisposedException>("NavGrid", () => liveField.Repair(grid));
            Assert.Throws<ObjectDisposedException>("FlowField", () => field.Repair(liveGrid));
            Assert.Throws<ObjectDisposedException>("FlowField", () => field.SteerXZ(default, new Vector3[1], new Vector3[1]));
            Assert.Throws<ObjectDisposedException>("FlowField", () => field.GetPath(default, new List<NavCell>()));
            Assert.Throws<ObjectDisposedException>("FlowField", () => field.AcquireRaw());
            Assert.Throws<ObjectDisposedException>("NavClearance", () => _ = clearance.Grid[0, 0]);
            Assert.Throws<ObjectDisposedException>("NavProbe", () => probe.FindNearestReachable(liveGrid, default, default));

            // The failed calls have let go of their other arguments.
            liveGrid[1, 0] = 5;
            liveField.Repair(liveGrid);
            liveGrid.Dispose();
            Assert.Equal(4u, liveField.CostAt(2, 0));
        }

        public static void FinalizersFreeEveryKindOfHandle()
        {
            using var grid = new NavGrid(1024, 1024);
            var makers = new Func<object>[]
            {
                grid.Copy,
                () => new FlowField(grid, Maps.Origin),
                () => new NavClearance(grid, default),
                () =>
                {
                    var probe = new NavProbe();
                    probe.FindNearestReachable(grid, default, new NavCell(-5, -5));
                    return probe;
                },
            };
            foreach (Func<object> make in makers)
            {
                long before = Collect(), held = 0;
                OnAThreadThatEnds(() =>
                {
                    object[] owners = { make(), make(), make(), make() };
                    held = Collect() - before;
                    GC.KeepAlive(owners);
                });
                long left = Collect() - before;
                Assert.True(held > 7 * Megabyte && left < held / 8, $"of {held} bytes held, the {left} left are few");
            }
        }

        public static void ALentGridKeepsItsClearanceAlive()
        {
            using var grid = new NavGrid(1024, 1024);
            NavGrid lent = null;
            long before = Collect();
            OnAThreadThatEnds(() => lent = new NavClearance(grid, new NavBody { Side = 2 }).Grid);
            Assert.True(Collect() - before > Megabyte, "the clearance is still there");
            Assert.Equal((1, 0), (lent[1022, 0], lent[1023, 0]));
        }

        public static void ARawHandlePutsOffEditsAndFreeing()
        {
            using var grid = new NavGrid(1024, 1024);
            var field = new FlowField(grid, Maps.Origin);
            Assert.Throws<InvalidOperationException>("no matching", field.ReleaseRaw);
            RawFlowField raw = field.AcquireRaw();
            Assert.Throws<InvalidOperationException>("raw handle", () => field.Repair(grid));

            field.Dispose();
            long held = Collect();
            Assert.Throws<ObjectDisposedException>("FlowField", () => field.CostAt(0, 0));
            Assert.Equal((NavStatus.Ok, 2046u), (raw.GetCost(new NavCell(1023, 1023), out uint cost), cost));
            field.ReleaseRaw();
            Assert.True(held - Collect() > 4 * Megabyte, "the last release frees the field");

            uint weight;
            Assert.Equal(0, Native.NativeMethods.mnk_grid_weight(grid.AcquireRaw(), 3, 3, &weight));
            Assert.Throws<InvalidOperationException>("raw handle", () => grid[0, 0] = 2);
            grid.ReleaseRaw();
            grid[0, 0] = 2;
            Assert.Equal(1u, weight);
        }

        /// <summary>Mono scans stacks conservatively, so only a thread's end is sure to drop its references.</summary>
        private static void OnAThreadThatEnds(ThreadStart work)
        {
            var thread = new Thread(work);
            thread.Start();
            thread.Join();
        }

        /// <summary>Runs finalizers, and gives the bytes that glibc's allocator has handed out.</summary>
        private static long Collect()
        {
            for (int i = 0; i < 3; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            HeapCounts heap = mallinfo2();
            return heap.Mapped + heap.InArenas;
        }

        [DllImport("libc.so.6")]
        private static extern HeapCounts mallinfo2();

        [StructLayout(LayoutKind.Sequential)]
        private struct HeapCounts
        {
            public long Arena, FreeChunks, FastChunks, MappedChunks, Mapped, Unused, InFastBins, InArenas, Free, Trimmable;
        }
    }
}

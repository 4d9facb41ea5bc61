using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;
using MoonNavKit.Native;
using static MoonNavKit.Interop;
using static MoonNavKit.Native.NativeMethods;

namespace MoonNavKit
{
    /// <summary>
    /// Moves <see cref="CrowdAgent"/>s along their fields, and round each other and walls. With fields of your own,
    /// saving and rollback are a copy of the array. A <see cref="CrowdDispatcher"/> holds destinations that the array does not.
    /// </summary>
    public sealed unsafe class CrowdSimulator : IDisposable
    {
        private readonly NavHandle handle;

        // The grid and fields that are being read. Only the thread that has entered the handle touches these.
        private readonly List<NavHandle> held = new();
        private IntPtr[] pointers = Array.Empty<IntPtr>();
        private GCHandle pin;
        private int rawUsers;

        /// <summary>Makes a simulator. Its memory grows to fit the agents that it is used on.</summary>
        public CrowdSimulator(CrowdOptions options = default)
        {
            mnk_crowd_options native = options.ToNative();
            mnk_crowd* created;
            Check(mnk_crowd_new(&native, &created));
            handle = new NavHandle(nameof(CrowdSimulator), created, static crowd => mnk_crowd_free((mnk_crowd*)crowd));
        }

        /// <summary>
        /// Moves the agents on by <paramref name="seconds"/>. The grid gives the walls and the frame. Each field is of
        /// its size, but may come from a clearance, and may lag behind edits. After an exception no agent has changed.
        /// </summary>
        public void Step(NavGrid grid, ReadOnlySpan<FlowField> fields, Span<CrowdAgent> agents, float seconds)
        {
            RawCrowdSimulator raw = Enter(grid, fields);
            NavStatus status = raw.Step(agents, seconds);
            Leave();
            Check(status);
        }

        /// <summary>
        /// Sets <paramref name="busy"/>, at first a copy of the grid, to the grid's weights on a finer scale, raised where
        /// agents are crowded and slow. Each call moves them part of the way. Fields that are built on it lead round jams.
        /// </summary>
        public void WriteCongestion(NavGrid grid, ReadOnlySpan<CrowdAgent> agents, NavGrid busy)
        {
            if (NotNull(grid, nameof(grid)) == NotNull(busy, nameof(busy)))
            {
                throw new ArgumentException("busy is the grid itself. Make it with Copy.", nameof(busy));
            }
            using var map = grid.Read();
            using var jams = busy.Write();
            using var self = Write();
            fixed (CrowdAgent* first = &First(agents))
            {
                Check(mnk_crowd_write_congestion(self.Pointer, map.Pointer, (mnk_agent*)first, (nuint)agents.Length, 0, jams.Pointer));
            }
        }

        /// <summary>
        /// Gives a handle for one job at a time. Until <see cref="ReleaseRaw"/>, the simulator refuses other
        /// calls, the grid and fields refuse changes, and none of them is freed.
        /// </summary>
        public RawCrowdSimulator AcquireRaw(NavGrid grid, ReadOnlySpan<FlowField> fields)
        {
            RawCrowdSimulator raw = Enter(grid, fields);
            Volatile.Write(ref rawUsers, 1);
            return raw;
        }

        /// <summary>Ends <see cref="AcquireRaw"/>. Complete the job that uses its handle first.</summary>
        public void ReleaseRaw()
        {
            if (Interlocked.Exchange(ref rawUsers, 0) == 0)
            {
                throw new InvalidOperationException($"ReleaseRaw has no matching AcquireRaw on this {nameof(CrowdSimulator)}.");
            }
            Leave();
        }

        /// <summary>Frees the simulator, as soon as nothing is using it.</summary>
        public void Dispose() => handle.Dispose();

        internal Lease<mnk_crowd> Write() => new(handle, writes: true);

        private RawCrowdSimulator Enter(NavGrid grid, ReadOnlySpan<FlowField> fields)
        {
            handle.Enter(writes: true);
            try
            {
                if (pointers.Length <= fields.Length)
                {
                    pointers = new IntPtr[2 * fields.Length + 1];
                    held.Capacity = pointers.Length;
                }
                Hold(NotNull(grid, nameof(grid)).Read());
                for (int i = 0; i < fields.Length; i++)
                {
                    FlowField field = First(fields.Slice(i)) ?? throw new ArgumentNullException(nameof(fields), $"fields[{i}] is null.");
                    Hold(field.Read());
                }
                pin = GCHandle.Alloc(pointers, GCHandleType.Pinned);
                return new RawCrowdSimulator((mnk_crowd*)handle.Pointer, (void**)pin.AddrOfPinnedObject(), fields.Length);
            }
            catch
            {
                Leave();
                throw;
            }
        }

        private void Hold<T>(Lease<T> lease) where T : unmanaged
        {
            pointers[held.Count] = (IntPtr)lease.Pointer;
            held.Add(lease.Handle);
        }

        private void Leave()
        {
            if (pin.IsAllocated)
            {
                pin.Free();
            }
            foreach (NavHandle read in held)
            {
                read.Leave(writes: false);
            }
            held.Clear();
            handle.Leave(writes: true);
        }
    }
}

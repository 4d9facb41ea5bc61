using System;
using System.Collections.Concurrent;
using MoonNavKit.Native;
using static MoonNavKit.Interop;
using static MoonNavKit.Native.NativeMethods;

namespace MoonNavKit
{
    /// <summary>
    /// Keeps the fields of a crowd: one for each destination and size of body. Each is solved only as far as
    /// its followers, repaired in the first step after an edit, and freed when no one follows it.
    /// </summary>
    public sealed unsafe class CrowdDispatcher : IDisposable
    {
        private readonly NavHandle handle;
        private readonly ConcurrentDictionary<int, FlowField> lent = new();

        /// <summary>Makes a dispatcher that holds no field yet.</summary>
        public CrowdDispatcher()
        {
            mnk_dispatcher* created;
            Check(mnk_dispatcher_new(null, &created));
            handle = new NavHandle(nameof(CrowdDispatcher), created, static dispatcher => mnk_dispatcher_free((mnk_dispatcher*)dispatcher));
        }

        /// <summary>The fields that a step has solved and none has freed.</summary>
        public int FieldCount
        {
            get
            {
                using var self = new Lease<mnk_dispatcher>(handle, writes: false);
                var info = new mnk_dispatcher_info { struct_size = (uint)sizeof(mnk_dispatcher_info) };
                Check(mnk_dispatcher_get_info(self.Pointer, &info));
                return (int)info.field_count;
            }
        }

        /// <summary>
        /// Orders any part of the crowd to whichever cell of <paramref name="areas"/> is cheapest for each, or as near as
        /// each can get within <paramref name="tolerance"/>, in the frame's units. The areas may be blocked. It solves
        /// nothing, and leaves alone an agent that has this order already, so it may be called in every frame.
        /// </summary>
        public void Send(NavGrid grid, ReadOnlySpan<NavRect> areas, double tolerance, Span<CrowdAgent> agents)
        {
            using var map = NotNull(grid, nameof(grid)).Read();
            using var self = new Lease<mnk_dispatcher>(handle, writes: true);
            fixed (NavRect* firstArea = &First(areas))
            fixed (CrowdAgent* first = agents)
            {
                Check(mnk_dispatcher_send(
                    self.Pointer, map.Pointer, (mnk_rect*)firstArea, (nuint)areas.Length, tolerance, (mnk_agent*)first, (nuint)agents.Length, 0));
            }
        }

        /// <summary>
        /// Moves the agents on by <paramref name="seconds"/>, and frees the fields that none of them follows. So give it
        /// the whole crowd. After an exception no agent has changed.
        /// </summary>
        public void Step(CrowdSimulator simulator, NavGrid grid, Span<CrowdAgent> agents, float seconds)
        {
            using var map = NotNull(grid, nameof(grid)).Read();
            using var crowd = NotNull(simulator, nameof(simulator)).Write();
            using var self = new Lease<mnk_dispatcher>(handle, writes: true);
            fixed (CrowdAgent* first = agents)
            {
                Check(mnk_dispatcher_step(self.Pointer, crowd.Pointer, map.Pointer, (mnk_agent*)first, (nuint)agents.Length, 0, seconds));
            }
        }

        /// <summary>
        /// Lends the field that an agent's <see cref="CrowdAgent.FieldIndex"/> names, or null unless a step has solved it and
        /// none has freed it. It is read-only, and throws once a step has freed it.
        /// </summary>
        public FlowField GetField(int fieldIndex) => Find(fieldIndex) == null
            ? null
            : lent.GetOrAdd(fieldIndex, static (key, self) => self.Lend(key), this);

        /// <summary>Frees the dispatcher and its fields.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>A field moves when others come and go, so it is looked up for each use.</summary>
        internal Lease<mnk_field> ReadField(int fieldIndex)
        {
            using var untilLeased = new Lease<mnk_dispatcher>(handle, writes: false);
            mnk_field* field = Find(fieldIndex);
            return field != null
                ? new Lease<mnk_field>(handle, writes: false, field)
                : throw new InvalidOperationException("The dispatcher has freed this field, because no agent followed it.");
        }

        private FlowField Lend(int key)
        {
            // Each destination has a key of its own, so those of freed fields would pile up.
            if (lent.Count > 2 * FieldCount)
            {
                foreach (int known in lent.Keys)
                {
                    if (Find(known) == null)
                    {
                        lent.TryRemove(known, out _);
                    }
                }
            }
            return new FlowField(handle, this, key);
        }

        private mnk_field* Find(int fieldIndex)
        {
            using var self = new Lease<mnk_dispatcher>(handle, writes: false);
            mnk_field* field;
            Check(mnk_dispatcher_field(self.Pointer, Unsigned(fieldIndex, nameof(fieldIndex)), &field));
            return field;
        }
    }
}

using System;
using System.Buffers;
using System.Collections.Generic;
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
    /// <summary>
    /// Runs a game's units: it takes their commands, finds their routes and moves them. Lengths are in the units of
    /// the grid's frame, and calls pass over units that are gone.
    /// </summary>
    public sealed unsafe class NavSimulation : IDisposable
    {
        private readonly NavHandle handle;

        /// <summary>Makes a simulation with no units, of the size and frame of <paramref name="grid"/>.</summary>
        /// <param name="grid">The map. It keeps a copy of the cells.</param>
        /// <param name="budget">The work that a tick may spend on fields, in cells. The default suits the grid.</param>
        /// <param name="fullSpeedWeight">Cells that weigh more than this slow units. By default none does.</param>
        /// <param name="waitsAtLinks">A unit waits at a link until it is teleported.</param>
        /// <param name="allowsOffGrid">Units may be put off the grid, where they wait.</param>
        public NavSimulation(NavGrid grid, int budget = 0, int fullSpeedWeight = 0, bool waitsAtLinks = false, bool allowsOffGrid = false)
        {
            using var map = NotNull(grid, nameof(grid)).Read();
            var options = new mnk_sim_options
            {
                struct_size = (uint)sizeof(mnk_sim_options),
                budget = Unsigned(budget, nameof(budget)),
                full_speed_weight = Unsigned(fullSpeedWeight, nameof(fullSpeedWeight)),
                waits_at_links = waitsAtLinks ? 1u : 0,
                allows_off_grid = allowsOffGrid ? 1u : 0,
            };
            mnk_sim* created;
            Check(mnk_sim_new(map.Pointer, &options, &created));
            handle = new NavHandle(nameof(NavSimulation), created, static sim => mnk_sim_free((mnk_sim*)sim));
        }

        /// <summary>The number of units.</summary>
        public int Count => (int)Info.unit_count;

        /// <summary>The fields that are kept: one for each place and size of body that is in use.</summary>
        public int FieldCount => (int)Info.field_count;

        private mnk_sim_info Info
        {
            get
            {
                using var self = Reading();
                var info = new mnk_sim_info { struct_size = (uint)sizeof(mnk_sim_info) };
                Check(mnk_sim_get_info(self.Pointer, &info));
                return info;
            }
        }

#if UNITY_5_3_OR_NEWER
        /// <summary>Has large steps share their work among Unity's job threads, with the same result. Then step only from the main thread.</summary>
        public void UseJobs()
        {
            using var self = Writing();
            mnk_workers workers = JobWorkers.Describe();
            Check(mnk_sim_set_workers(self.Pointer, &workers));
        }
#endif

        /// <summary>Adds an idle unit. One that stands makes way for its own team, and blocks the others. A ghost passes through all.</summary>
        public NavUnit Add(Vector2 position, float radius, float speed, int team = 0, float mass = 1, bool isGhost = false)
        {
            using var self = Writing();
            var options = new mnk_unit_options
            {
                struct_size = (uint)sizeof(mnk_unit_options),
                team = Unsigned(team, nameof(team)),
                radius = radius,
                speed = speed,
                mass = mass,
                flags = isGhost ? MNK_UNIT_GHOST : 0,
            };
            mnk_position at = Widen(position);
            ulong id;
            Check(mnk_sim_add(self.Pointer, &options, &at, 1, &id));
            return new NavUnit(id);
        }

        /// <summary>Removes a unit. Its chasers stop, or go on to their next command.</summary>
        public void Remove(NavUnit unit)
        {
            using var self = Writing();
            Check(mnk_sim_remove(self.Pointer, (ulong*)&unit, 1));
        }

        /// <summary>Gives a group a command. A unit that is doing just that carries on, so it may be given in every frame.</summary>
        public void Command(NavCommand command, ReadOnlySpan<NavUnit> units, NavCommandOptions options = default)
        {
            using var self = Writing();
            mnk_command native = command.Native;
            (native.struct_size, native.flags) = ((uint)sizeof(mnk_command), (uint)options);
            fixed (NavUnit* first = &First(units))
            {
                Check(mnk_sim_command(self.Pointer, &native, (ulong*)first, (nuint)units.Length));
            }
        }

        /// <summary>The same for one unit.</summary>
        public void Command(NavCommand command, NavUnit unit, NavCommandOptions options = default) =>
            Command(command, new ReadOnlySpan<NavUnit>(&unit, 1), options);

        /// <summary>Sets the most that a unit moves in a second. Like the other changes, this leaves it its commands.</summary>
        public void SetSpeed(NavUnit unit, float speed) => Change(unit, MNK_CHANGE_SPEED, value: speed);

        /// <summary>Sets a unit's radius, which is at most 8 cells.</summary>
        public void SetRadius(NavUnit unit, float radius) => Change(unit, MNK_CHANGE_RADIUS, value: radius);

        /// <summary>The heavier of two bodies gives less ground.</summary>
        public void SetMass(NavUnit unit, float mass) => Change(unit, MNK_CHANGE_MASS, value: mass);

        /// <summary>Puts a unit on a team, from 0 to 31.</summary>
        public void SetTeam(NavUnit unit, int team) => Change(unit, MNK_CHANGE_TEAM, value: team);

        /// <summary>Takes a unit out of play, or puts it back. A paused unit stays where it is, and blocks no one.</summary>
        public void SetPaused(NavUnit unit, bool isPaused) => Change(unit, isPaused ? MNK_CHANGE_PAUSE : MNK_CHANGE_RESUME);

        /// <summary>Puts a unit somewhere else. One that had arrived is then idle.</summary>
        public void Teleport(NavUnit unit, Vector2 position) => Change(unit, MNK_CHANGE_TELEPORT, position);

        /// <summary>Throws a unit so far in a quarter of a second, unless walls or bodies stop it.</summary>
        public void KnockBack(NavUnit unit, Vector2 by) => Change(unit, MNK_CHANGE_KNOCK_BACK, by);

        /// <summary>Sets how deeply two bodies may overlap, as <see cref="CrowdOptions.Overlap"/> does.</summary>
        public void SetOverlap(double overlap)
        {
            using var self = Writing();
            Check(mnk_sim_set_overlap(self.Pointer, overlap));
        }

        /// <summary>
        /// Takes the size and frame of another grid. Units keep their ids, commands and places in the world. If the
        /// world's coordinates have changed too, <paramref name="oldFrame"/> is where the old grid lies in the new ones.
        /// </summary>
        public void MoveToGrid(NavGrid grid, NavFrame? oldFrame = null)
        {
            using var map = NotNull(grid, nameof(grid)).Read();
            using var self = Writing();
            mnk_frame frame = oldFrame.GetValueOrDefault().ToNative();
            Check(mnk_sim_move_to_grid(self.Pointer, map.Pointer, oldFrame.HasValue ? &frame : null));
        }

        /// <summary>Moves the units on. The grid is of the simulation's size, and may be edited between steps.</summary>
        public void Step(NavGrid grid, float seconds)
        {
            using var map = NotNull(grid, nameof(grid)).Read();
            using var self = Writing();
            Check(mnk_sim_step(self.Pointer, map.Pointer, seconds));
        }

        /// <summary>Reads one unit.</summary>
        public NavUnitInfo Read(NavUnit unit)
        {
            using var self = Reading();
            mnk_unit_state state;
            Check(mnk_sim_read(self.Pointer, (ulong*)&unit, 1, &state));
            return new NavUnitInfo(state);
        }

        /// <summary>Reads many.</summary>
        public void Read(ReadOnlySpan<NavUnit> units, Span<NavUnitInfo> infos)
        {
            RequireLength(infos.Length, units.Length, nameof(infos));
            using var self = Reading();
            fixed (NavUnit* first = &First(units))
            fixed (NavUnitInfo* found = infos)
            {
                Check(mnk_sim_read(self.Pointer, (ulong*)first, (nuint)units.Length, (mnk_unit_state*)found));
            }
        }

        /// <summary>Replaces the list's contents with the units that answer a query.</summary>
        public void Find(NavQuery query, List<NavUnit> units)
        {
            NotNull(units, nameof(units)).Clear();
            using var self = Reading();
            ulong[] found = ArrayPool<ulong>.Shared.Rent(Count + 1);
            mnk_query native = query.Native;
            nuint length;
            fixed (ulong* first = found)
            {
                Check(mnk_sim_find(self.Pointer, &native, 1, null, first, (nuint)found.Length, &length));
            }
            for (int i = 0; !query.FindsNone && i < (int)length && found[i] != 0; i++)
            {
                units.Add(new NavUnit(found[i]));
            }
            ArrayPool<ulong>.Shared.Return(found);
        }

        /// <summary>Replaces the list's contents with the events of the last step.</summary>
        public void GetEvents(List<NavEvent> events)
        {
            NotNull(events, nameof(events)).Clear();
            using var self = Reading();
            nuint length;
            if (mnk_sim_events(self.Pointer, null, 0, &length) == MNK_OK)
            {
                return;
            }
            mnk_event[] found = ArrayPool<mnk_event>.Shared.Rent((int)length);
            fixed (mnk_event* first = found)
            {
                Check(mnk_sim_events(self.Pointer, first, length, &length));
            }
            for (int i = 0; i < (int)length; i++)
            {
                events.Add(new NavEvent(found[i]));
            }
            ArrayPool<mnk_event>.Shared.Return(found);
        }

        /// <summary>The way that a unit's field leads from a position in cells, such as to draw it. It is zero outside that field.</summary>
        public Vector2 GetHeading(NavUnit unit, Vector2 position)
        {
            using var self = Reading();
            mnk_field* field;
            Vector2 heading = default;
            float* from = (float*)&position, to = (float*)&heading;
            if (Check(mnk_sim_field(self.Pointer, unit.Id, &field)) == NavStatus.Ok)
            {
                Check(mnk_field_steer(field, null, 1, from, from + 1, 0, to, to + 1, 0, null));
            }
            return heading;
        }

        /// <summary>All that the simulation knows, with its options and its copy of the grid.</summary>
        public byte[] Save()
        {
            using var self = Reading();
            nuint length = 0;
            int status = mnk_sim_save(self.Pointer, null, 0, &length);
            var bytes = new byte[(int)length];
            fixed (byte* first = bytes)
            {
                Check(status == MNK_ERR_BUFFER ? mnk_sim_save(self.Pointer, first, length, &length) : status);
            }
            return bytes;
        }

        /// <summary>Becomes a saved simulation of the same size, and goes on exactly as that would have. After an exception, nothing has changed.</summary>
        public void Load(ReadOnlySpan<byte> saved)
        {
            using var self = Writing();
            fixed (byte* first = &First(saved))
            {
                Check(mnk_sim_load(self.Pointer, first, (nuint)saved.Length));
            }
        }

        /// <summary>Frees the simulation.</summary>
        public void Dispose() => handle.Dispose();

        private Lease<mnk_sim> Reading() => new(handle, writes: false);

        private Lease<mnk_sim> Writing() => new(handle, writes: true);

        private void Change(NavUnit unit, uint kind, Vector2 to = default, double value = 0)
        {
            using var self = Writing();
            var change = new mnk_change { struct_size = (uint)sizeof(mnk_change), kind = kind, to = Widen(to), value = value };
            Check(mnk_sim_change(self.Pointer, &change, (ulong*)&unit, 1));
        }
    }
}

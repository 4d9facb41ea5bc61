// What the Unity manual of release 0.1.1 adds. It is never edited to suit a change.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using MoonNavKit;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Released.V011
{
    internal static class AdditionTests
    {
        public static void CoversAndSlices()
        {
            using var grid = new NavGrid(64, 1);
            using var field = new FlowField(new FlowFieldOptions());
            NavGoal[] goals = { new(0, 0) };
            NavCell[] near = { new(3, 0) }, far = { new(9, 0) };
            field.BeginRebuild(grid, goals);
            while (!field.StepCover(grid, starts: far, margin: 0, budget: 100)) { }
            field.Cover(grid, starts: near, margin: field.CostUnit);
            Same(field.CostLimit, 5u);
            var cells = new List<NavCell>();
            Same((field.GetWayIn(walls: grid, start: far[0], radius: 8, cells), cells[^1]), (NavStatus.Ok, new NavCell(4, 0)));
            field.Extend(grid, starts: far, margin: 0);
            (var costs, var narrow) = (new uint[1], new ushort[1]);
            field.GetCosts(cells: far, costs);
            field.ReadCosts16(area: new NavRect(2, 0, 1, 1), costs: narrow);
            Same((costs[0], (int)narrow[0], field.BackendName.Length > 0), (9u, 2, true));

            using var buffered = new BufferedFlowField(grid, goals);
            buffered.SetGoals(new NavGoal[] { new(63, 0) });
            while (!buffered.Step(grid, budget: 100)) { }
            buffered.Current.GetCost(far[0], out uint cost);
            Same(cost, 54u);
        }

        public static void Crowds()
        {
            using var grid = new NavGrid(16, 8);
            using var field = new FlowField(grid, new NavGoal[] { new(9, 1) });
            using var simulator = new CrowdSimulator(new CrowdOptions { Overlap = 0.2, Congestion = 1 });
            FlowField[] fields = { field };
            CrowdAgent[] agents = { At(1.5f), At(3.5f), At(5.5f), CrowdAgent.Absent };
            agents[0].Follow(fieldIndex: 0);
            agents[1].Drive(velocity: new Vector2(1, 0));
            agents[2].Hold();
            simulator.Step(grid, fields, agents, seconds: 5);
            Same((agents[0].State, agents[0].HeldUpSeconds, agents[0].IsOutsideField), (CrowdAgentState.Arrived, 0f, false));
            Same((agents[2].PositionXZ(height: 2), agents[2].Position), (new Vector3(1.5f, 2, 5.5f), new Vector2(1.5f, 5.5f)));
            Same(MemoryMarshal.AsBytes(agents.AsSpan()).Length, 4 * 64);

            RawCrowdSimulator raw = simulator.AcquireRaw(grid, fields);
            Same(raw.Step(agents, seconds: 0.1f), NavStatus.Ok);
            simulator.ReleaseRaw();

            using NavGrid busy = grid.Copy();
            simulator.WriteCongestion(grid, agents, busy);
            Same((int)busy[15, 7], 4);

            using var dispatcher = new CrowdDispatcher();
            dispatcher.Send(grid, areas: new NavRect[] { new(14, 6, 1, 1) }, tolerance: 2, agents.AsSpan(0, 1));
            dispatcher.Step(simulator, grid, agents.AsSpan(0, 1), seconds: 5);
            Same((agents[0].State, dispatcher.FieldCount), (CrowdAgentState.Arrived, 1));

            static CrowdAgent At(float y) => new(position: new Vector2(1.5f, y), radius: 0.4f, speed: 3);
        }

        public static void FloorsAndNearOrders()
        {
            using var grid = new NavGrid(16, 8);
            using var field = new FlowField();
            NavGoal[] buffer = null;
            grid.Enclose(new NavRect(0, 0, 8, 8));
            grid.SetLinks(new[] { new NavLink(new NavCell(1, 1), new NavCell(9, 1), cost: 12) });
            grid.SetThinWall(new NavCell(9, 1), NavDirection.PlusY);
            field.Rebuild(grid, grid.GetGoalsNear(new NavRect(12, 0, 2, 2), tolerance: 3, ref buffer));
            field.GetOptimalMoves(grid, new NavCell(1, 1), out NavDirections steps, out bool hasLink);
            var legs = new List<Vector2>();
            Same((field.GetPolyline(grid, start: new Vector2(0.5f, 1.5f), legs), legs.Count), (NavStatus.AtLink, 2));
            Same((steps, hasLink), (default(NavDirections), true));

            using var search = new NavSearch();
            var trace = new List<NavTraceStep>();
            search.Run(grid, new NavCell(0, 0), new NavCell(7, 7), new NavSearchOptions { Movement = NavMovement.EightWay, Trace = true });
            search.GetTrace(trace);
            Same((search.Cost, trace.Count > 0), (7 * 99u, true));
            foreach (string json in new[] { grid.ToJson(), field.ToJson(), field.GetPathJson(default), search.ToJson() })
            {
                Same(json[0], '{');
            }

            using var clearance = new NavClearance(grid, new NavBody { Radius = 1 });
            using var wide = new FlowField(clearance.Grid, new NavGoal[] { new(7, 7) });
            using var probe = new NavProbe();
            Same(probe.WouldCutOffBody(wide, clearance, source: grid, area: new NavRect(3, 3, 1, 1), starts: new NavCell[] { new(3, 4) }), false);
        }

        public static void Hexes()
        {
            using var grid = new NavGrid(9, 9);
            var options = new FlowFieldOptions { Movement = NavMovement.Hex, HexLayout = NavHexLayout.OddRows, Outward = true, CostLimit = 3 };
            using var range = new FlowField(grid, new NavGoal[] { new(4, 4) }, options);
            Vector2 centre = grid.Frame.HexCenter(NavHexLayout.OddRows, new NavCell(4, 3));
            Same((range.ReachableCellCount, grid.Frame.WorldToHex(NavHexLayout.OddRows, centre)), (19, new NavCell(4, 3)));
        }

        public static void MapsAndViews()
        {
            var options = new NavLoadOptions { Format = NavMapFormat.TextArt, FreeWeight = 2 };
            using NavGrid grid = NavGrid.LoadBytes(Encoding.UTF8.GetBytes("....\n....\n"), options);
            Same(((int)grid[0, 0], grid.LoadNotes.Count), (2, 0));
            grid.WriteOccupancy(area: new NavRect(0, 0, 1, 1), data: new sbyte[] { 2 });
            grid.WriteCostmap(area: new NavRect(1, 0, 1, 1), costs: new byte[] { 3 });
            grid.WriteOccupancyWindow(new NavFrame(2, 0), width: 1, height: 1, data: new sbyte[] { 4 });
            grid.WriteCostmapWindow(new NavFrame(3, 0), width: 1, height: 1, costs: new byte[] { 5 });
            using var mask = new NavGrid(1, 1) { [0, 0] = NavGrid.Blocked };
            grid.AddMask(mask, new NavMaskOptions { Kind = NavMaskKind.KeepOut });
            using var view = new NavGrid(4, 2);
            view.Follow(grid, new ushort[] { 9 });
            Same($"{view[0, 0]} {view[1, 0]} {view[2, 0]} {view[3, 0]}", "9 4 5 6");
            Same(Array.Exists(new[] { nameof(NavGrid.LoadFile), nameof(NavGrid.LoadRos) }, name => typeof(NavGrid).GetMethod(name) is not { IsStatic: true }), false);
        }

#if UNITY_5_3_OR_NEWER
        public static void Components()
        {
            // The scene is the engine's, so it comes from the stand-ins.
            using var yard = new MoonNavKit.Tests.Yard();
            (NavTilemap map, NavCrowd crowd) = (yard.Map, yard.Crowd);
            map.Tiles = new[] { new NavTileWeight { Tile = yard.Grass, Weight = 2, IsWall = false } };
            map.Rebuild(new Bounds(yard.Center(0, 0), new Vector3(1, 1, 1)));
            crowd.GoalTolerance = 2;
            int arrivals = 0;
            crowd.Add(yard.Center(-4, 2), radius: 0.1f, speed: 3);
            crowd.Arrived += member =>
            {
                arrivals++;
                member.Remove();
            };
            crowd.MoveTo(yard.Center(4, 2));
            MoonNavKit.Tests.Yard.Play(200);
            Same((arrivals, crowd.Count), (1, 0));

            using var next = new MoonNavKit.Tests.Yard();
            NavAgent agent = MoonNavKit.Tests.Yard.AddAgent(next.Center(-4, 0));
            agent.OnArrived.AddListener(() => arrivals++);
            agent.Stop();
            agent.MoveTo(position: next.Center(4, 0));
            MoonNavKit.Tests.Yard.Play(200);
            Same(arrivals, 2);
            Type[] others = { typeof(NavColliderMap2D), typeof(NavColliderMap3D), typeof(NavCrowdRenderer), typeof(NavCrowdDebugView) };
            Same(Array.TrueForAll(others, type => type.IsSubclassOf(typeof(MonoBehaviour))), true);
        }
#endif

        private static void Same<T>(T actual, T expected, [CallerLineNumber] int line = 0)
        {
            if (!EqualityComparer<T>.Default.Equals(actual, expected))
            {
                throw new InvalidOperationException($"Line {line} got {actual}, and expected {expected}.");
            }
        }
    }
}

using System;
using System.Collections.Generic;
using UnityEngine;

namespace MoonNavKit.Tests
{
    /// <summary>Short uses of each class, among them those of docs/unity.md, with their results checked.</summary>
    internal static class ManualTests
    {
        public static void SteerRepairAndWaypoints()
        {
            Vector3[] positions = { new(-10, 0, 0.25f) }, headings = new Vector3[1];
            var statuses = new NavStatus[1];
            var waypoints = new List<NavCell>();

            using var grid = new NavGrid(128, 128) { Frame = new NavFrame(-32, -32, cellSize: 0.5) };
            NavGoal[] goals = { new(grid.Frame.WorldToCellXZ(new Vector3(20, 0, 0))) };
            var options = new FlowFieldOptions { Movement = NavMovement.AnyAngle };
            using var field = new FlowField(grid, goals, options);

            field.SteerXZ(grid.Frame, positions, headings, statuses); // Every agent, in one call.

            Assert.Equal((NavStatus.Ok, new Vector3(1, 0, 0)), (statuses[0], headings[0]));

            grid.Fill(new RectInt(60, 40, 2, 50), NavGrid.Blocked);
            field.Repair(grid); // Costs what the edit changed.

            field.GetWaypoints(grid, new Vector2Int(44, 64), waypoints); // A List<NavCell> that you keep.
            Vector3 firstTurn = grid.Frame.CellCenterXZ(waypoints[1]);

            Assert.True(firstTurn.z < -10, "the route goes round the wall's nearer end");
            Assert.Equal(new Vector2Int(104, 64), (Vector2Int)waypoints[^1]);
            Assert.Equal(new RectInt(0, 0, 128, 128), (RectInt)grid.Bounds);
        }

        public static void ASimulation()
        {
            using var grid = new NavGrid(64, 64);

            using var simulation = new NavSimulation(grid);
            NavUnit[] squad = { simulation.Add(new Vector2(2, 2), 0.4f, 3), simulation.Add(new Vector2(2, 4), 0.4f, 3) };
            simulation.Command(NavCommand.MoveTo(new Vector2(30, 20)), squad, NavCommandOptions.InFormation);

            void Update()
            {
                simulation.Step(grid, Time.deltaTime);
            }

            Time.deltaTime = 20;
            Update();
            Assert.Equal(NavUnitState.Arrived, simulation.Read(squad[1]).State);
        }

        public static void OneRoute()
        {
            using var grid = new NavGrid(8, 8);
            var route = new List<NavCell>();

            using var search = new NavSearch(); // Keep it, and later searches reuse its memory.
            var options = new NavSearchOptions { Movement = NavMovement.EightWay };
            if (search.Run(grid, new NavCell(0, 0), new NavCell(7, 7), options) == NavStatus.Ok)
            {
                search.GetPath(route);
            }

            Assert.Equal((8, 7 * 99u), (route.Count, search.Cost));
        }

        public static void BodySize()
        {
            using var grid = new NavGrid(16, 16) { Frame = new NavFrame(0, 0, cellSize: 0.5) };
            NavGoal[] goals = { new(0, 0) };

            using var clearance = new NavClearance(grid, new NavBody { Radius = 0.8 });
            using var tankField = new FlowField(clearance.Grid, goals);

            grid[8, 8] = NavGrid.Blocked;
            clearance.Update(grid);
            tankField.Repair(clearance.Grid);

            Assert.Equal(16 * 16 - 9, tankField.ReachableCellCount);
        }

        public static void Loading()
        {
            byte[] bytes = System.Text.Encoding.UTF8.GetBytes("<b>Yard\n.#\n..\n");
            Debug.Warnings.Clear();

            var options = new NavLoadOptions { Format = NavMapFormat.TextArt, FreeWeight = 2 };
            using NavGrid grid = NavGrid.LoadBytes(bytes, options); // Such as a TextAsset's bytes.

            Assert.Equal((2, 1), (grid[0, 0], Debug.Warnings.Count));
            Assert.True($"{Debug.Warnings[0]}".Contains("<\u200Bb>Yard", StringComparison.Ordinal), "the title's tag stays text");
        }

        public static void AMoveOrderForACrowd()
        {
            using var grid = new NavGrid(256, 256);
            NavGoal[] goals = { new(20, 12) };
            NavCell[] starts = { new(4, 4), new(6, 4) };
            Time.deltaTime = 1 / 30f;

            using var field = new FlowField(new FlowFieldOptions { Movement = NavMovement.AnyAngle });
            field.BeginRebuild(grid, goals);
            field.Cover(grid, starts, margin: 8 * field.CostUnit); // As far as the starts, and 8 cells more.

            using var simulator = new CrowdSimulator();
            FlowField[] fields = { field };
            CrowdAgent[] agents = { new(new Vector2(4.5f, 4.5f), radius: 0.4f, speed: 3) };
            agents[0].Follow(0); // An index into the fields.

            void Update()
            {
                simulator.Step(grid, fields, agents, Time.deltaTime);
            }

            for (int frame = 0; frame < 600; frame++)
            {
                Update();
            }
            Assert.True(field.ReachableCellCount < 4000, "the field stops near its agents");
            Assert.Equal((CrowdAgentState.Arrived, 2f), (agents[0].State, agents[0].PositionXZ(2).y));
        }

        public static void FloorsAndANearOrder()
        {
            using var grid = new NavGrid(16, 8);
            using var field = new FlowField();
            NavGoal[] buffer = null;
            var building = new RectInt(12, 0, 2, 2);
            grid.Fill(building, NavGrid.Blocked);

            grid.Enclose(new RectInt(0, 0, 8, 8)); // Two floors, side by side.
            grid.SetLinks(new[] { new NavLink(new NavCell(1, 1), new NavCell(9, 1), cost: 12) }); // A lift.
            grid.SetThinWall(new NavCell(9, 1), NavDirection.PlusY);

            field.Rebuild(grid, grid.GetGoalsNear(building, tolerance: 3, ref buffer));

            var route = new List<NavCell>();
            field.GetPath(new NavCell(0, 1), route);
            Assert.Items(route, new(0, 1), new(1, 1), new(9, 1), new(10, 1), new(11, 1));
        }

        public static void Slices()
        {
            using var grid = new NavGrid(512, 512);
            NavGoal[] goals = { new(0, 0) }, newGoals = { new(511, 0) };
            Vector3[] positions = { new(200.5f, 0, 0.5f) }, headings = new Vector3[1];

            using var buffered = new BufferedFlowField(grid, goals);
            buffered.SetGoals(newGoals); // At any time, and as often as you like.

            void Update()
            {
                buffered.Step(grid, budget: 20_000); // Returns at once if there is nothing to do.
                buffered.Current.SteerXZ(grid.Frame, positions, headings);
            }

            Update();
            Assert.True(headings[0].x < 0, "the old field is followed meanwhile");
            for (int frame = 0; frame < 1000; frame++)
            {
                Update();
            }
            Assert.True(headings[0].x > 0, "the new field is followed");
        }

        public static void RawHandles()
        {
            using var grid = new NavGrid(9, 1);
            using var field = new FlowField(grid, new[] { new NavGoal(0, 0) });
            using var simulator = new CrowdSimulator();
            Vector3[] positions = { new(4.5f, 0, 0.5f) }, headings = new Vector3[1];
            CrowdAgent[] agents = { new(new Vector2(4.5f, 0.5f), 0.4f, 3) };
            agents[0].Follow(0);
            (NavFrame frame, FlowField[] fields, float seconds) = (grid.Frame, new[] { field }, 0.5f);

            RawFlowField raw = field.AcquireRaw(); // Copy it into any number of jobs.
            raw.SteerXZ(frame, positions, headings);
            field.ReleaseRaw(); // Once those jobs are complete.

            RawCrowdSimulator crowd = simulator.AcquireRaw(grid, fields); // For one job at a time.
            NavStatus status = crowd.Step(agents, seconds);
            simulator.ReleaseRaw();

            Assert.Equal((-1, NavStatus.Ok), (headings[0].x, status));
            Assert.True(agents[0].Position.x < 4.5f, "the agent has set off");
        }
    }
}

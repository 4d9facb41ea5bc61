using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using static MoonNavKit.NavStatus;

namespace MoonNavKit.Tests
{
    internal static class FieldTests
    {
        public static void QueriesAgreeOnACorridor()
        {
            using NavGrid grid = Maps.Draw("...#.");
            using var field = new FlowField(grid, new NavGoal[] { new(3, 0), new(0, 0, 10), new(9, 9), new(0, 0, 11) });
            Assert.Equal((Ok, new NavCell(1, 0)), (field.GetNext(new NavCell(2, 0), out NavCell next), next));
            Assert.Equal((Ok, 1), (field.GetGoalIndex(new NavCell(2, 0), out int goal), goal));
            Assert.Equal((NotFound, FlowField.Unreachable), (field.GetCost(new NavCell(-1, 0), out uint cost), cost));
            Assert.Equal((Ok, new NavCell(2, 0)), (field.FindNearest(new NavCell(4, 0), 2, out next), next));
            Assert.Equal((3, grid.Bounds), (field.ReachableCellCount, field.Bounds));
            Assert.Items(
                Enumerable.Range(0, 4).Select(field.GetGoalStatus),
                NavGoalStatus.Blocked, NavGoalStatus.Accepted, NavGoalStatus.OffGrid, NavGoalStatus.Repeated);

            var (costs, goals, directions) = (new uint[4], new int[4], new byte[4]);
            var area = new NavRect(0, 0, 4, 1);
            field.ReadCosts(area, costs);
            field.ReadGoalIndices(area, goals);
            field.ReadDirections(area, directions);
            Assert.Items(costs, 10u, 11u, 12u, FlowField.Unreachable);
            Assert.Items(goals, 1, 1, 1, FlowField.NoGoal);
            Assert.Items<byte>(directions, FlowField.DirectionGoal, 1, 1, FlowField.DirectionNone);

            NavCell[] cells = { new(0, 0), new(2, 0), new(4, 0) };
            var statuses = new NavStatus[3];
            Assert.Equal(Ok, field.GetNext(cells, cells, statuses));
            Assert.Items(cells, new(0, 0), new(1, 0), new(4, 0));
            Assert.Items(statuses, AtGoal, Ok, NotFound);
        }

        public static void EveryOptionReachesTheLibrary()
        {
            using NavGrid grid = Maps.Draw(".#.", "...");
            using var field = new FlowField(grid, Maps.Origin, Maps.AnyAngle);
            Assert.Equal(256u, field.CostUnit);
            field.SetOptions(new() { Movement = NavMovement.EightWay, Corners = NavCorners.OneOpen, StraightCost = 2, DiagonalCost = 3, CostLimit = 6 });
            field.Repair(grid);
            Assert.Equal((2u, 3u, FlowField.Unreachable), (field.CostAt(0, 1), field.CostAt(1, 1), field.CostAt(2, 0)));
        }

        public static void RepairAndSlicesGiveAFreshBuild()
        {
            using var grid = new NavGrid(200, 200);
            using var repaired = new FlowField(grid, Maps.Origin, Maps.AnyAngle);
            using FlowField sliced = repaired.Copy();
            NavGoal[] goals = { new(199, 0) };
            grid.Fill(new NavRect(100, 0, 1, 150), NavGrid.Blocked);
            Assert.Equal(false, repaired.IsCurrent(grid));
            repaired.SetGoals(goals);
            repaired.Repair(grid);

            sliced.BeginRebuild(grid, goals);
            Assert.Equal((false, false), (sliced.Step(grid, 100), sliced.IsReady));
            Assert.Equal(Pending, sliced.GetNext(default, out _));
            Assert.True(sliced.Progress < 1, "work remains");
            Assert.Throws<InvalidOperationException>("unfinished", () => sliced.ComputeChecksum());
            while (!sliced.Step(grid, 1000))
            {
            }

            using var fresh = new FlowField(grid, goals, Maps.AnyAngle);
            Assert.Equal((1f, true), (sliced.Progress, sliced.IsReady));
            Assert.Equal((fresh.ComputeChecksum(), fresh.ComputeChecksum()), (repaired.ComputeChecksum(), sliced.ComputeChecksum()));
            repaired.Rebuild(grid, Maps.Origin);
            Assert.True(repaired.ComputeChecksum() != fresh.ComputeChecksum(), "other goals give another field");
        }

        public static void RoutesOfAnyLengthReplaceTheList()
        {
            using var grid = new NavGrid(5000, 1);
            using var field = new FlowField(grid, Maps.Origin);
            var cells = new List<NavCell>();
            Assert.Equal(Ok, field.GetPath(new NavCell(4999, 0), cells));
            Assert.Equal((5000, new NavCell(4999, 0), new NavCell(0, 0)), (cells.Count, cells[0], cells[^1]));
            Assert.Equal(Ok, field.GetWaypoints(grid, new NavCell(40, 0), cells));
            Assert.Items(cells, new(40, 0), new(0, 0));
            Assert.Equal((NotFound, 0), (field.GetPath(new NavCell(0, 1), cells), cells.Count));
        }

        public static void EachFormOfSteeringUsesItsOwnAxes()
        {
            using var grid = new NavGrid(1, 9);
            using var field = new FlowField(grid, Maps.Origin);
            var frame = new NavFrame(100, 0, 2);
            var statuses = new NavStatus[3];

            Vector3[] level = { Vector3.One, Vector3.One, Vector3.One };
            Assert.Equal(Ok, field.SteerXZ(frame, new Vector3[] { new(101, 50, 9), new(101, 9, 1), new(float.NaN, 0, 1) }, level, statuses));
            Assert.Items(level, -Vector3.UnitZ, Vector3.Zero, Vector3.Zero);
            Assert.Items(statuses, Ok, AtGoal, NotFound);

            Vector2[] inPlace = { new(101, 1), new(101, 9) };
            field.Steer(frame, inPlace, inPlace);
            Assert.Items(inPlace, Vector2.Zero, -Vector2.UnitY);

            int[] pairs = { -1, 0, 0x8000, 0x48000, 0x8000, 0x8000 };
            field.SteerFixed(pairs, pairs, statuses);
            Assert.Items(pairs, 0, 0, 0, -0x10000, 0, 0);
            Assert.Items(statuses, NotFound, Ok, AtGoal);
        }

        public static void EmptySpansAreFine()
        {
            using var grid = new NavGrid(2, 2);
            using var field = new FlowField(grid, default);
            Assert.Equal(0, field.ReachableCellCount);
            Assert.Items(
                new[] { field.SteerXZ(default, default, default), field.SteerFixed(default, default), field.ReadCosts(default, default) },
                Ok, Ok, Ok);
        }

        public static void AFrameOfWorkMakesNoGarbage()
        {
            using var grid = new NavGrid(40, 40);
            using var clearance = new NavClearance(grid, new NavBody { Radius = 1 });
            using var field = new FlowField(grid, Maps.Origin, Maps.AnyAngle);
            using var probe = new NavProbe();
            var (flat, level, cells, costs, route) = (new Vector2[99], new Vector3[99], new NavCell[99], new uint[1600], new List<NavCell>(200));
            var far = new NavCell(39, 39);
            Assert.MakesNoGarbage(() =>
            {
                grid[20, 20] = 1 - grid[20, 20];
                grid.Fill(new NavRect(5, 5, 2, 2), 3);
                clearance.Update(grid);
                field.Rebuild(clearance.Grid, Maps.Origin);
                field.BeginRebuild(grid, stackalloc NavGoal[] { new NavGoal(1, 1) });
                field.Step(grid, 100);
                field.SetGoals(Maps.Origin);
                field.Repair(grid);
                field.Steer(grid.Frame, flat, flat);
                field.SteerXZ(grid.Frame, level, level);
                field.GetNext(cells, cells);
                field.GetCost(grid.Frame.WorldToCellXZ(Vector3.One), out _);
                field.ReadCosts(field.Bounds, costs);
                field.GetPath(far, route);
                field.GetWaypoints(grid, far, route);
                probe.WouldCutOff(field, grid, new NavRect(9, 9, 1, 1), cells);
                field.AcquireRaw().GetNext(far, out _);
                field.ReleaseRaw();
            });
        }
    }
}

using System;
using System.Collections.Generic;
using System.Numerics;
using static MoonNavKit.NavStatus;

namespace MoonNavKit.Tests
{
    internal static class ErrorTests
    {
        public static void ExceptionsCarryTheLibrarysStatusAndMessage()
        {
            using var grid = new NavGrid(4, 4);
            using var field = new FlowField(grid, Maps.Origin);
            Refused(InvalidArgument, "-3", () => new NavGrid(-3, 1).Dispose());
            Refused(LimitExceeded, "70000", () => new NavGrid(70000, 1).Dispose());
            Refused(InvalidArgument, "(4, 0)", () => grid[4, 0] = 1);
            Refused(InvalidArgument, "65536", () => grid[0, 0] = 65536);
            Refused(InvalidArgument, "area", () => grid.ReadWeights(new NavRect(0, 0, -2, -2), new ushort[1]));
            Refused(InvalidArgument, "movement", () => field.SetOptions(new() { Movement = (NavMovement)9 }));
            Refused(InvalidArgument, "budget", () => field.Step(grid, 0));
            Refused(InvalidArgument, "cell", () => _ = new NavFrame(0, 0, -1));
            Refused(InvalidArgument, "radius", () => new NavClearance(grid, new NavBody { Radius = -1 }).Dispose());
            Refused(InvalidFormat, "line 2", () => Maps.Draw("..#", "."));
            grid[1, 1] = 2;
            Refused(InvalidArgument, "grid", () => field.GetWaypoints(grid, default, new List<NavCell>()));
            Assert.Equal(6u, field.CostAt(3, 3));
        }

        public static void AnOverflowLastsUntilAnUpdateSucceeds()
        {
            using var grid = new NavGrid(4, 1);
            using var field = new FlowField(grid, Maps.Origin);
            Refused(CostOverflow, "cost", () => field.Rebuild(grid, new[] { new NavGoal(0, 0, 2_000_000_000) }));
            Refused(CostOverflow, "cost", () => field.GetNext(default, out _));
            Assert.Equal((false, 4), (field.IsReady, field.Bounds.Width));
            field.Rebuild(grid, Maps.Origin);
            Assert.Equal(3u, field.CostAt(3, 0));
        }

        public static void SpansOfTheWrongLengthNeverReachTheLibrary()
        {
            using var grid = new NavGrid(4, 4);
            using var field = new FlowField(grid, Maps.Origin);
            var calls = new (string Message, Action Call)[]
            {
                ("weights has 15 items, and needs 16", () => grid.WriteWeights(grid.Bounds, new ushort[15])),
                ("weights", () => grid.ReadWeights(new NavRect(0, 0, 65536, 65536), default)),
                ("bytes", () => grid.WriteBytes(grid.Bounds, new byte[17], new ushort[256])),
                ("table", () => grid.WriteBytes(grid.Bounds, new byte[16], new ushort[255])),
                ("costs", () => field.ReadCosts(grid.Bounds, new uint[15])),
                ("indices", () => field.ReadGoalIndices(grid.Bounds, new int[15])),
                ("directions", () => field.ReadDirections(grid.Bounds, new byte[15])),
                ("next", () => field.GetNext(new NavCell[2], new NavCell[1])),
                ("headings", () => field.Steer(default, new Vector2[2], new Vector2[1])),
                ("statuses", () => field.SteerXZ(default, new Vector3[2], new Vector3[2], new NavStatus[1])),
                ("pairs", () => field.SteerFixed(new int[3], new int[3])),
                ("headings", () => field.SteerFixed(new int[4], new int[5])),
            };
            Array.ForEach(calls, call => Assert.Throws<ArgumentException>(call.Message, call.Call));
            Assert.Throws<ArgumentOutOfRangeException>("weight", () => grid[0, 0] = -1);
            Assert.Throws<ArgumentOutOfRangeException>("budget", () => field.Step(grid, -1));
            Assert.Throws<ArgumentOutOfRangeException>("cellSize", () => _ = new NavFrame(0, 0, 0));
            Assert.Throws<ArgumentNullException>("grid", () => field.Repair(null));
            Assert.Throws<ArgumentNullException>("cells", () => field.GetPath(default, null));
        }

        public static void ARawHandleReturnsItsErrors()
        {
            using var grid = new NavGrid(4, 4);
            using var field = new FlowField(grid, Maps.Origin);
            RawFlowField raw = field.AcquireRaw();
            NavStatus[] answers =
            {
                raw.GetNext(new NavCell[2], new NavCell[1]),
                raw.Steer(default, new Vector2[2], new Vector2[2], new NavStatus[1]),
                raw.SteerXZ(default, new Vector3[2], new Vector3[1]),
                raw.SteerFixed(new int[4], new int[4], new NavStatus[1]),
                default(RawFlowField).GetCost(default, out _),
            };
            field.ReleaseRaw();
            Array.ForEach(answers, answer => Assert.Equal(InvalidArgument, answer));
        }

        private static void Refused(NavStatus status, string messagePart, Action call) =>
            Assert.Equal(status, Assert.Throws<NavException>(messagePart, call).Status);
    }
}

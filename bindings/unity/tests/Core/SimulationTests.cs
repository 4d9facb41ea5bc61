using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace MoonNavKit.Tests
{
    internal static class SimulationTests
    {
        public static void UnitsTakeCommandsAndChangesAndAreFound()
        {
            using var grid = new NavGrid(40, 20);
            using var simulation = new NavSimulation(grid);
            NavUnit scout = simulation.Add(new Vector2(2, 2), 0.4f, 3), guard = simulation.Add(new Vector2(30, 2), 0.4f, 3, team: 2);
            var (events, found, infos) = (new List<NavEvent>(), new List<NavUnit>(), new NavUnitInfo[2]);
            grid.FillCircle(new Vector2(10, 10), 2, NavGrid.Blocked);
            simulation.Command(NavCommand.MoveInto(new NavRect(20, 15, 2, 2)), scout);
            simulation.Command(NavCommand.Chase(guard, 1), scout, NavCommandOptions.Queued);
            simulation.KnockBack(guard, new Vector2(2, 0));
            simulation.SetOverlap(0.3);
            byte[] saved = simulation.Save();
            simulation.Step(grid, 20);
            simulation.GetEvents(events);
            Assert.Equal((scout, NavEventKind.InRange), (events.Single().Unit, events[0].Kind));
            simulation.Find(NavQuery.Box(new Vector2(25, 0), new Vector2(40, 9), teams: 1 << 2), found);
            Assert.Items(found, guard);
            simulation.SetPaused(guard, true);
            simulation.Find(NavQuery.Nearest(new Vector2(39, 2)), found);
            Assert.Items(found, scout);
            Assert.MakesNoGarbage(() =>
            {
                simulation.Step(grid, 0.02f);
                simulation.GetEvents(events);
                simulation.Find(NavQuery.All(), found);
            });

            simulation.Load(saved);
            simulation.Remove(guard);
            simulation.Read(new[] { scout, guard }, infos);
            Assert.Equal((new Vector2(2, 2), default(NavUnit), 1), (infos[0].Position, infos[1].Unit, simulation.Count));
            Assert.Throws<NavException>("not a saved simulation", () => simulation.Load(new byte[3]));
        }

        public static void ShapesAndHeightsMakeWallsAndLedges()
        {
            using var grid = new NavGrid(5, 1);
            float[] heights = { 0, 0.5f, 1, 4, 4 }, found = new float[2];
            grid.ApplyHeights(heights, maxDrop: 3);
            grid.GetHeightsAt(heights, new[] { new Vector2(1, 0.5f), new Vector2(3.1f, 0.5f) }, found);
            Assert.Items(found, 0.25f, 4);
            Assert.Equal((true, false), (grid.HasLineOfTravel(new NavCell(4, 0), default), grid.HasLineOfTravel(default, new NavCell(4, 0))));
            grid.FillPolygon(new[] { new Vector2(0, 0), new Vector2(2, 0), new Vector2(0, 9) }, 7);
            Assert.Equal((7, 1), (grid[1, 0], grid[2, 0]));
        }
    }
}

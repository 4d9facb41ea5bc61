using System;
using System.Numerics;

namespace MoonNavKit.Tests
{
    internal static class GridTests
    {
        public static void EveryKindOfEditLandsOnItsCells()
        {
            using var grid = new NavGrid(4, 2);
            var table = new ushort[256];
            table[255] = 65535;
            grid[3, 0] = 9;
            grid.Fill(new NavRect(0, 0, 1, 2), 5);
            grid.WriteWeights(new NavRect(1, 0, 1, 2), new ushort[] { 6, 7 });
            grid.WriteBytes(new NavRect(2, 1, 2, 1), new byte[] { 255, 0 }, table);
            using NavGrid copy = grid.Copy();
            grid[new NavCell(3, 0)] = 2;

            var weights = new ushort[8];
            copy.ReadWeights(copy.Bounds, weights);
            Assert.Items<ushort>(weights, 5, 6, 1, 9, 5, 7, 65535, 0);
            Assert.Equal((4, 2, 2), (grid.Width, grid.Height, grid[new NavCell(3, 0)]));
        }

        public static void FramesMapPositionsToCellsAndBack()
        {
            using var grid = new NavGrid(4, 4) { Frame = new NavFrame(10, 20, 2, cosine: 0, sine: 1) };
            NavFrame frame = grid.Frame;
            Assert.Equal((10, 20, 2, 0, 1), (frame.OriginX, frame.OriginY, frame.CellSize, frame.Cosine, frame.Sine));
            Assert.Equal(new Vector3(9, 7, 25), frame.CellCenterXZ(new NavCell(2, 0), 7));
            Assert.Equal(new NavCell(2, 0), frame.WorldToCellXZ(new Vector3(9, -100, 25)));
            Assert.Equal(new NavCell(-1, 3), default(NavFrame).WorldToCell(new Vector2(-0.5f, 3)));
            Assert.Equal(new NavCell(int.MinValue, int.MinValue), frame.WorldToCell(new Vector2(float.NaN, 0)));
            Assert.Equal((1, 1), (default(NavFrame).CellSize, default(NavFrame).Cosine));
        }

        public static void SightObeysTheCornerRule()
        {
            using NavGrid grid = Maps.Draw(".#", "..");
            Assert.Equal(false, grid.HasLineOfSight(default, new NavCell(1, 1)));
            Assert.Equal(true, grid.HasLineOfSight(default, new NavCell(1, 1), NavCorners.OneOpen));
        }

        public static void AClearanceFollowsItsSourceAndCannotBeEdited()
        {
            using var grid = new NavGrid(9, 9);
            using var clearance = new NavClearance(grid, new NavBody { Radius = 1, FalloffRadius = 2, FalloffRate = 1, FalloffWeight = 100 });
            grid[4, 4] = NavGrid.Blocked;
            Assert.Equal(1, clearance.Grid[5, 4]);
            clearance.Update(grid);
            clearance.Grid.Dispose();
            Assert.Equal((0, 1 + (int)(100 / Math.E), 1), (clearance.Grid[5, 4], clearance.Grid[6, 4], clearance.Grid[7, 4]));
            Assert.Throws<InvalidOperationException>("read-only", () => clearance.Grid[0, 0] = 2);
            Assert.Throws<InvalidOperationException>("NavClearance", () => clearance.Update(clearance.Grid));

            using var square = new NavClearance(grid, new NavBody { Side = 2 });
            Assert.Equal((0, 1), (square.Grid[3, 3], square.Grid[5, 5]));
        }

        public static void AProbeAnswersWithoutEditing()
        {
            using NavGrid grid = Maps.Draw("...#.", "#..#.");
            using var field = new FlowField(grid, Maps.Origin);
            using var probe = new NavProbe();
            NavCell[] starts = { new(2, 1) };
            Assert.Equal(true, probe.WouldCutOff(field, grid, new NavRect(1, 0, 1, 1), starts));
            Assert.Equal(false, probe.WouldCutOff(field, grid, new NavRect(2, 0, 1, 1), starts));
            Assert.Equal(new NavCell(2, 1), probe.FindNearestReachable(grid, default, new NavCell(4, 1)));
            Assert.Equal(null, probe.FindNearestReachable(grid, new NavCell(3, 0), default));
            Assert.True(field.IsCurrent(grid), "the grid is unchanged");
        }
    }
}

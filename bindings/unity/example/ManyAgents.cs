using System;
using MoonNavKit;

/// <summary>Prints the total route cost of 64 agents that share one field.</summary>
internal static class ManyAgents
{
    private static void Main()
    {
        var weights = new ushort[32 * 32];
        for (int i = 0; i < weights.Length; i++)
        {
            int Roll(int salt, int sides) => ((707 + 73 * (i % 32) + 997 * (i / 32) + 131 * salt) * 37 + 17) % sides;
            weights[i] = (ushort)(Roll(2, 100) < 45 ? 2 + Roll(3, 8) : 1);
        }
        weights[^1] = 1;

        using var grid = new NavGrid(32, 32);
        grid.WriteWeights(grid.Bounds, weights); // Row by row: 1 to 65,535, or 0 for a wall.
        using var field = new FlowField(grid, new[] { new NavGoal(31, 31) });

        uint total = 0;
        for (int agent = 0; agent < 64; agent++)
        {
            if (field.GetCost(new NavCell(agent % 8 * 4, agent / 8 * 4), out uint cost) == NavStatus.Ok)
            {
                total += cost;
            }
        }
        Console.WriteLine($"total route cost {total}"); // 3212
    }
}

using System.Text;

namespace MoonNavKit.Tests
{
    internal static class Maps
    {
        public static readonly NavGoal[] Origin = { new(0, 0) };

        public static readonly FlowFieldOptions AnyAngle = new() { Movement = NavMovement.AnyAngle };

        public static NavGrid Draw(params string[] rows) => NavGrid.Load(Encoding.UTF8.GetBytes(string.Join("\n", rows)));

        public static uint CostAt(this FlowField field, int x, int y)
        {
            field.GetCost(new NavCell(x, y), out uint cost);
            return cost;
        }
    }
}

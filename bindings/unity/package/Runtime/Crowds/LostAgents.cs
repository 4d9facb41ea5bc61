#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>Says why an agent has no route, since otherwise it would only stand still.</summary>
    internal static class LostAgents
    {
        public static string Describe(CrowdWorld world, int index, int others) =>
            $"the agent at {world.PositionOf(index)} {Reason(world, index)}{(others > 0 ? $" {others} more have no route either." : "")}";

        private static string Reason(CrowdWorld world, int index)
        {
            NavRect cells = world.Layout.Grid.Bounds;
            bool IsOnMap(Vector2 point) => point.x >= 0 && point.y >= 0 && point.x < cells.Width && point.y < cells.Height;
            string extent = $"the map, which runs from {world.Plane.Origin} to {world.Plane.ToWorld(cells.Width, cells.Height)}";
            CrowdWorld.Body body = world.BodyAt(index);
            if (!IsOnMap(world.InfoAt(index).Position))
            {
                return $"is off {extent}.";
            }
            return IsOnMap(world.Plane.ToGrid(body.Goal))
                ? $"cannot reach its goal. Walls close the way, or leave no gap for its radius of {body.Radius}."
                : $"was sent to {body.Goal}, off {extent}. MoveTo takes a world position, not pixels or a cell.";
        }
    }
}
#endif

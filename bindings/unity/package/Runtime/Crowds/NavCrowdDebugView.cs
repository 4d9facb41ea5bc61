#if UNITY_5_3_OR_NEWER
using System;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>While this object's crowd runs, draws gizmos of its walls, its agents and the headings of one field.</summary>
    [AddComponentMenu("MoonNavKit/Nav Crowd Debug View"), RequireComponent(typeof(NavCrowd))]
    public sealed class NavCrowdDebugView : MonoBehaviour
    {
        private const int MostHeadingsASide = 64;

        [Tooltip("Whose field to draw. If empty, that of the first agent with an order.")]
        [SerializeField] private NavAgent agent;

        [NonSerialized] private ushort[] weights = Array.Empty<ushort>();

        /// <summary>Whose field to draw. If unset, that of the first agent with an order.</summary>
        public NavAgent Agent { get => agent; set => agent = value; }

        private static void DrawAgents(CrowdWorld world)
        {
            for (int i = 0; i < world.Extent; i++)
            {
                if (world.Units[i] != default)
                {
                    NavUnitState state = world.InfoAt(i).State;
                    Gizmos.color = state == NavUnitState.CutOff ? Color.magenta : state == NavUnitState.Arrived ? Color.green : Color.yellow;
                    Gizmos.DrawWireSphere(world.PositionOf(i), world.BodyAt(i).Radius);
                }
            }
        }

        private void OnDrawGizmos()
        {
            NavCrowd crowd = GetComponent<NavCrowd>();
            if (enabled && crowd.WorldAsItStands != null && crowd.Map != null)
            {
                DrawWalls(crowd.Map.Layout.Plane, crowd.Map.WalkedGrid);
                DrawAgents(crowd.World);
                DrawHeadings(crowd.World, ChosenUnit(crowd.World));
            }
        }

        private NavUnit ChosenUnit(CrowdWorld world)
        {
            foreach (NavUnit unit in world.Units)
            {
                bool isChosen = agent == null || world.BodyAt(unit.Index).Component == agent;
                if (unit != default && isChosen && world.Simulation.GetHeading(unit, world.InfoAt(unit.Index).Position).magnitude > 0)
                {
                    return unit;
                }
            }
            return default;
        }

        /// <summary>Outlines the open ground.</summary>
        private void DrawWalls(in NavPlane plane, NavGrid grid)
        {
            NavRect all = grid.Bounds;
            Array.Resize(ref weights, all.Width * all.Height);
            grid.ReadWeights(all, weights);
            bool IsOpen(int x, int y) => x >= 0 && y >= 0 && x < all.Width && y < all.Height && weights[y * all.Width + x] != NavGrid.Blocked;
            Gizmos.color = Color.red;
            for (int y = 0; y <= all.Height; y++)
            {
                for (int x = 0; x <= all.Width; x++)
                {
                    if (IsOpen(x, y) != IsOpen(x - 1, y))
                    {
                        Gizmos.DrawLine(plane.ToWorld(x, y), plane.ToWorld(x, y + 1));
                    }
                    if (IsOpen(x, y) != IsOpen(x, y - 1))
                    {
                        Gizmos.DrawLine(plane.ToWorld(x, y), plane.ToWorld(x + 1, y));
                    }
                }
            }
        }

        /// <summary>Draws an arrowhead for each cell, or on a large map for a sample of them.</summary>
        private static void DrawHeadings(CrowdWorld world, NavUnit unit)
        {
            NavPlane plane = world.Plane;
            NavRect all = world.Layout.Grid.Bounds;
            int spacing = (Math.Max(all.Width, all.Height) + MostHeadingsASide - 1) / MostHeadingsASide;
            Gizmos.color = Color.cyan;
            for (int y = 0; y < all.Height; y += spacing)
            {
                for (int x = 0; x < all.Width; x += spacing)
                {
                    var place = new Vector2(x + 0.5f, y + 0.5f);
                    Vector2 ahead = world.Simulation.GetHeading(unit, place) * (0.4f * spacing), aside = new Vector2(-ahead.y, ahead.x) * 0.3f;
                    if (ahead.magnitude > 0)
                    {
                        Gizmos.DrawLine(plane.ToWorld(place + aside), plane.ToWorld(place + ahead));
                        Gizmos.DrawLine(plane.ToWorld(place - aside), plane.ToWorld(place + ahead));
                    }
                }
            }
        }
    }
}
#endif

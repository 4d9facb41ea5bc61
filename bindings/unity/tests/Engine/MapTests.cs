using System;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;
using static UnityEngine.GridLayout;

namespace MoonNavKit.Tests
{
    internal static class MapTests
    {
        public static void AgentsCrossEveryLayoutOfTilemap()
        {
            foreach (CellLayout layout in Enum.GetValues(typeof(CellLayout)))
            {
                foreach (CellSwizzle swizzle in Enum.GetValues(typeof(CellSwizzle)))
                {
                    foreach (float height in new[] { 1, 0.5f })
                    {
                        using var yard = new Yard(layout, height, swizzle);
                        yard.CrossIt();
                    }
                }
            }
        }

        public static void AgentsCrossAMapThatIsMovedTurnedAndScaled()
        {
            using var yard = new Yard();
            Yard.Play(1);
            Transform place = yard.Grid.transform;
            (place.position, place.localRotation, place.localScale) = (new Vector3(40, -7, 3), Quaternion.AngleAxis(33, Vector3.forward), Vector3.one * 1.5f);
            yard.CrossIt();
        }

        public static void AnEditedTileIsReadAgainAndAGrownMapKeepsItsOrders()
        {
            using var yard = new Yard();
            yard.Crowd.GoalTolerance = 0;
            NavAgent agent = Yard.AddAgent(yard.Center(-3, -3));
            agent.MoveTo(yard.Center(3, -3));
            Yard.Play(1);
            yard.Walls.SetTile(new Vector3Int(0, -3, 0), null);
            Yard.Play(10);
            yard.Floor.SetTile(new Vector3Int(-20, -9, 0), yard.Grass);
            Yard.Play(60, () => Assert.True(agent.transform.position.y < -1, "it takes the new gap"));
            Assert.Equal(CrowdAgentState.Arrived, agent.Member.State);
            Assert.Equal(3, yard.Floor.WorldToCell(agent.transform.position + Vector3.forward / 2).x);
        }

        public static void ListedTilesOverrideCollidersAndMistakesAreNamed()
        {
            using var yard = new Yard();
            yard.Map.Tiles = new[] { new NavTileWeight { Tile = yard.Brick, Weight = 9 }, new NavTileWeight { Tile = yard.Grass } };
            Assert.Equal((9, 1), (yard.Map.Grid[6, 0], yard.Map.Grid[0, 0]));
            AssertWarned("gives the tile 'Grass' a Weight of 0");

            yard.Map.Tiles = Array.Empty<NavTileWeight>();
            yard.Walls.GetComponent<TilemapCollider2D>().enabled = false;
            Assert.Equal(1, yard.Map.Grid[6, 0]);
            AssertWarned("has no walls");

            yard.Floor.gameObject.AddComponent<TilemapCollider2D>();
            Assert.Equal(0, yard.Map.Grid[0, 0]);
            AssertWarned("has no open ground");
        }

        public static void AgentsGoRoundCollidersIn2DAnd3D()
        {
            CrossColliders<NavColliderMap2D, BoxCollider2D>(Vector3.up, Vector3.forward);
            CrossColliders<NavColliderMap3D, BoxCollider>(Vector3.forward, Vector3.up);
        }

        public static void CollidersThatChangeLateInTheFrameAreStillRead()
        {
            using var yard = new Yard();
            NavColliderMap2D map = new GameObject("Map").AddComponent<NavColliderMap2D>();
            (map.Size, map.CellSize, yard.Crowd.Map) = (new Vector2(12, 8), 1, map);
            BoxCollider2D crate = Yard.Child<BoxCollider2D>(map);
            crate.transform.position = yard.Center(3, 0);
            Yard.Play(3);
            Assert.Equal((0, 0), (map.Grid[6, 4], map.Grid[9, 4]));

            UnityEngine.Object.Destroy(crate.gameObject);
            yard.Walls.SetTile(Vector3Int.zero, null);
            map.Rebuild(new Bounds(yard.Center(2, 0), Vector3.one * 4));
            map.Grid[8, 4] = 7;
            Yard.Play(3);
            Assert.Equal((1, 7, 1), (map.Grid[6, 4], map.Grid[8, 4], map.Grid[9, 4]));
            Assert.Items(Debug.Warnings);
        }

        public static void AgentsStandOnARampAndDropOffItsEndButCannotClimbThat()
        {
            Scene.Clear();
            NavColliderMap3D map = new GameObject("Map").AddComponent<NavColliderMap3D>();
            (map.Size, map.Relief, map.MaxDrop) = (new Vector2(16, 3), 5, 2);
            NavCrowd crowd = map.gameObject.AddComponent<NavCrowd>();
            NavCrowdRenderer renderer = map.gameObject.AddComponent<NavCrowdRenderer>();
            (renderer.Mesh, renderer.Material) = (new Mesh(), new Material(null) { enableInstancing = true });
            Yard.Play(3);
            AssertWarned("The ground needs a collider");

            Transform floor = Yard.Child<BoxCollider>(map).transform, ramp = Yard.Child<BoxCollider>(map).transform;
            (floor.localPosition, floor.localScale) = (Vector3.up * -0.5f, new Vector3(20, 1, 20));
            (ramp.localRotation, ramp.localScale) = (Quaternion.AngleAxis(20, Vector3.forward), new Vector3(8, 0.01f, 20));
            map.Rebuild();
            NavAgent climber = Yard.AddAgent(new Vector3(-6, 3, 0));
            CrowdMember other = crowd.Add(new Vector3(7, 0, 1), 0.2f, 3);
            climber.HeightOffset = 1;
            climber.MoveTo(new Vector3(2, 0, 0));
            Yard.Play(120);
            Assert.True((climber.transform.position - new Vector3(2, 1.73f, 0)).magnitude < 0.02f, "it stands on the ramp");
            climber.MoveTo(new Vector3(6, 0, -1));
            other.MoveTo(new Vector3(-6, 0, 1));
            Yard.Play(120);
            AssertWarned("cannot reach its goal");
            Assert.True((climber.transform.position - new Vector3(6, 1, -1)).magnitude < 0.02f, "it has dropped");
            other.Position = new Vector3(3, 0, 1);
            other.Stop();
            Yard.Play(1);
            Assert.True(Math.Abs(Graphics.Drawn.Single().y - 1.1f) < 0.02f, "its instance is on the ramp");
            Scene.Clear();
        }

        public static void AgentsStandOnHeightsThatAScriptGives()
        {
            using var yard = new Yard(swizzle: CellSwizzle.XZY);
            yard.Map.SetHeights(Enumerable.Range(0, 12 * 9).Select(cell => cell % 12 / 4f).ToArray());
            Assert.Equal(0.5f, yard.Crowd.Add(yard.Center(-4, 0), 0.2f, 3).Position.y);
            Assert.Throws<ArgumentException>("needs 108", () => yard.Map.SetHeights(new float[5]));
        }

        internal static void AssertWarned(string words)
        {
            Assert.True(Debug.Warnings.Count == 1 && $"{Debug.Warnings[0]}".Contains(words, StringComparison.Ordinal), $"[{string.Join(", ", Debug.Warnings)}] is one with '{words}'");
            Debug.Warnings.Clear();
        }

        private static void CrossColliders<TMap, TCollider>(Vector3 along, Vector3 up) where TMap : NavColliderMap, new() where TCollider : Component, new()
        {
            Scene.Clear();
            TMap map = new GameObject("Map").AddComponent<TMap>();
            (map.Size, map.transform.position, map.transform.localRotation) = (new Vector2(10, 8), Vector3.right * 20, Quaternion.AngleAxis(25, up));
            map.gameObject.AddComponent<NavCrowd>();
            // It is far thinner than a cell, and lies on the edge between two.
            Transform wall = Yard.Child<TCollider>(map).transform;
            (wall.localPosition, wall.localScale) = (along * -1 + up / 2, Vector3.right * 0.02f + along * 6 + up);
            NavAgent[] agents = Enumerable.Range(0, 4).Select(i => Yard.AddAgent(map.transform.TransformPoint(Vector3.right * -3 + along * (i - 3)))).ToArray();
            Array.ForEach(agents, agent => agent.gameObject.AddComponent<TCollider>());
            Array.ForEach(agents, agent => agent.MoveTo(map.transform.TransformPoint(Vector3.right * 3 - along * 2)));

            bool IsClear(Vector3 local) => Math.Abs(local.x) > 0.1f || Vector3.Dot(local, along) > 2;
            Yard.Play(300, () => Assert.True(agents.All(agent => IsClear(map.transform.InverseTransformPoint(agent.transform.position))), "they go round"));
            Assert.True(agents.All(agent => agent.Member.State == CrowdAgentState.Arrived), "all arrive");

            wall.localPosition += Vector3.right * 2;
            map.Rebuild(new Bounds(map.transform.position, Vector3.one * 9));
            Assert.Equal((1, 0), (map.Grid[9, 6], map.Grid[13, 6]));
            Assert.Items(Debug.Warnings);
            Scene.Clear();
        }
    }
}

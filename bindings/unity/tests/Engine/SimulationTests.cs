using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Unity.Jobs;
using UnityEngine;

namespace MoonNavKit.Tests
{
    internal static class SimulationTests
    {
        // What the scene of ASaveRestoresOrdersAndComponents gave when version 1 was new.
        private const string Version1 =
            "AQAAAE1OS1UWBAAAAQAAAE1OS1MMAAAACQAAAAEAAAAAAAAAAAAAANW+CXgk8oFcawAAAAAAAAAFAQAAAAAEAQADAAAFAQAAAAAEAQADAAAFAQAAAAAEAQADAAAFAQAAAAAEAQADAAAF" +
            "AQAAAAAEAQADAAAFAQAAAAAEAQADAAAFAQAAAAAEAQADAAALAQADAAALAQBzAAD/AAAAAAAAAAAAAAAAAAACAAAAAQQAAAAIAAAAAQAAAAEAAAAAAAAAAAAAAAABAQAAAAAAAACaDAAA" +
            "jFZjrCwsJR0AAF0CAAAAAAAAAAAAAAAAAAABAgAAAAQAAAABAAAAAQAAAAAAAAAAAAAAAAEBAAAAAAAAAD0MAACMVmOsLCwlHQAAXQIAAAAAAAAJAAAAAAAAAAAAAAAAAAABAQAKAAAA" +
            "AAAAAKyqKj4EAAAAAAAAAAkAAAAEAAAAAcIUP0DBj7FAED29P/QIS0CPwvU9AABgQAAAgD8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIAD4AAAAAAAAAAAAAAAA/////wEAAAAAAAEA" +
            "AAAAAAAAAI/C9T0AAAAAAABgQAAAgD8AAAAAAQAAAQQAAAAIAAAAAQAAAAEAAAABAACQQAAACEEAAAAAAACAQAAAAAAAAAAAAAAAAP////8AAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAAA" +
            "AAEAAAABCgAAAAIAAAABAAAAAQAAAAEAAChBAAAgQAAAAAAAAIBAAAAAAAAAAAAAAAAA/////wEAACBAAABgQAAAAAAAAAAAmpmZPgAAYEADAIA/AwAAAAAAAAAAAAAAAAAAAAAAAAAA" +
            "AAAAAAAA+AAAAAAAAAAA///////////9BgABAAACAAAAAAMAAACamZk+AAAAAAAAYEADAIA/BgAAAAAAAAAAAAAAAAAAAAAAAAEAACBAAABgQAAAAAAAAAAAAAAAAAAAAAAAAAEAACBA" +
            "AAAgQAAAAAAAAAAAj8L1PQAAYEAAAIA/AwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA+AAAAAAAAAAA///////////9BgACAAADAAAAAAAAAACPwvU9AAAAAAAAYEAAAIA/BgAAAAAA" +
            "AAAAAAAAAAAAAAAAAAEAACBAAAAgQAAAAAAAAAAAAAAAAAAAAAAAAAEW+vg/lzXoQIWn7z9sOWLAj8L1PQAAgEAAAIA/AQAAAAAAAAB1B/U/wsdgwAAAAAAAAAAAACAAXAAAAAAAAAAA" +
            "AQAAAP////8AAAADAAAEAAAAAAAAAACPwvU9AAAAAAAAgEAAAIA/AAAAAAAAAAIAAAABAAAAAM3MTD4AAAD/////AQABAgAAAAQAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAA" +
            "afrtpDUg3zsAAAABAAAAAI/C9T0AAGBAAACAPwAAAAAAAAAACFNjb3V0ICMxAQAAAgAAAACamZk+AABgQAAAgD8AAAAAAAAAAAhHdWFyZCAjMQIAAAMAAAAAj8L1PQAAYEAAAIA/AAAA" +
            "AAAAAAAJRmFsbGVuICMxAwAABAAAAACPwvU9AACAQAAAgD8AAAAAAAAAAAA=";

        public static void AnAgentStopsOnItsPointAndArrivesOnlyWhenTheWayHasOpened()
        {
            using var yard = new Yard();
            NavObstacle gate = new GameObject("Gate").AddComponent<NavObstacle>();
            (gate.transform.position, gate.Size) = (new Vector3(0.5f, 4, 0), new Vector3(1, 2, 1));
            NavAgent agent = Yard.AddAgent(yard.Center(-4, 0));
            var told = new List<string>();
            var goal = new Vector3(2.9f, 0.15f, 0);
            agent.OnArrived.AddListener(() => told.Add("arrived"));
            yard.Crowd.Lost += _ => told.Add("lost");
            agent.MoveTo(goal);
            Yard.Play(120);
            UnityEngine.Object.Destroy(gate.gameObject);
            Yard.Play(150);
            Assert.Items(told, "lost", "arrived");
            Assert.True((agent.transform.position - goal).magnitude < 0.01f, "it is on the very point");
        }

        public static void ObstaclesRestoreTheirCellsEvenWhereTheyOverlap()
        {
            using var yard = new Yard();
            NavObstacle cart = new GameObject().AddComponent<NavObstacle>(), mud = new GameObject().AddComponent<NavObstacle>();
            (cart.transform.position, mud.transform.position) = (yard.Center(-4, 0), yard.Center(-4, 0));
            (mud.Size, mud.IsRound, mud.Weight) = (Vector3.one * 2.5f, true, 5);
            int[] Row() => Enumerable.Range(0, 5).Select(x => yard.Map.WalkedGrid[x, 4]).ToArray();
            Assert.Items(Row(), 1, 5, 0, 5, 1);
            Assert.Equal((1, 1), (yard.Map.WalkedGrid[1, 3], yard.Map.Grid[2, 4]));
            cart.transform.position += Vector3.right;
            Assert.Items(Row(), 1, 5, 5, 0, 1);
            mud.enabled = false;
            Assert.Items(Row(), 1, 1, 1, 0, 1);
            Assert.MakesNoGarbage(() => yard.Crowd.Step(0.01f));
        }

        public static void QueriesMeasureInTheWorldOnStretchedCells()
        {
            using var yard = new Yard(GridLayout.CellLayout.Isometric, 0.5f);
            CrowdMember beside = yard.Crowd.Add(new Vector3(-1.4f, -1, 0), 0.05f, 1), above = yard.Crowd.Add(new Vector3(-2, -0.55f, 0), 0.05f, 1);
            var found = new List<CrowdMember>();
            yard.Crowd.FindInCircle(new Vector3(-2, -1, 0), 0.5f, found);
            Assert.Items(found, above);
            Assert.Equal((above, beside), (yard.Crowd.FindNearest(new Vector3(-2, -1, 0)), yard.Crowd.FindNearest(above.Position, except: above)));
            Assert.Equal((false, false), (yard.Crowd.FindNearest(default, 0.1f).IsValid, yard.Crowd.FindNearest(default, teams: 0).IsValid));
        }

        public static void ALinkIsTakenAtOnceUnlessAScriptListens()
        {
            using var yard = new Yard();
            yard.Map.Grid.Fill(new NavRect(6, 0, 1, 9), NavGrid.Blocked);
            yard.Map.Grid.SetLinks(new[] { new NavLink(new NavCell(4, 4), new NavCell(8, 4), 1), new NavLink(new NavCell(8, 6), new NavCell(4, 6), 1) });
            NavAgent agent = Yard.AddAgent(yard.Center(-4, 0));
            agent.MoveTo(yard.Center(4, 0));
            Yard.Play(90);
            Assert.Equal(CrowdAgentState.Arrived, agent.Member.State);
            var exits = new List<Vector3>();
            yard.Crowd.ReachedLink += (_, exit) => exits.Add(exit);
            agent.MoveTo(yard.Center(-4, 0));
            Yard.Play(90);
            Assert.Equal((CrowdAgentState.AtLink, yard.Center(-2, 2)), (agent.Member.State, exits.Single()));
        }

        public static void ASaveRestoresOrdersAndComponents()
        {
            byte[] fresh;
            NavUnit wolf;
            using (var yard = new Yard())
            {
                NavAgent[] agents = Populate(yard, "Scout", "Guard", "Fallen");
                CrowdMember member = yard.Crowd.Add(yard.Center(-5, 4), 0.12f, 4);
                agents[0].MoveTo(yard.Center(-2, 4));
                agents[0].MoveTo(yard.Center(4, -2), NavCommandOptions.Queued);
                (agents[1].Team, agents[1].Radius) = (3, 0.3f);
                member.Chase(agents[0].Member, 0.2f);
                Yard.Play(10);
                (fresh, wolf) = (yard.Crowd.Save(), member.Unit);
            }
            foreach (byte[] saved in new[] { fresh, Convert.FromBase64String(Version1) })
            {
                using var yard = new Yard();
                NavAgent[] agents = Populate(yard, "Recruit", "Guard", "Scout");
                Assert.Throws<InvalidDataException>("cut short", () => yard.Crowd.Load(saved.AsSpan(0, saved.Length - 29).ToArray()));
                Assert.Throws<InvalidDataException>("not a saved crowd", () => yard.Crowd.Load(new byte[99]));
                Assert.Equal(3, yard.Crowd.Count);
                yard.Crowd.Load(saved);
                MapTests.AssertWarned("'Fallen #1' is not in the scene");
                Yard.Play(300);
                Assert.Equal((4, 3, 0.3f), (yard.Crowd.Count, agents[1].Team, agents[1].Radius));
                Assert.True((agents[2].transform.position - yard.Center(4, -2)).magnitude < 0.1f, "the scout has gone on");
                Assert.True((yard.Crowd.MemberOf(wolf).Position - agents[2].transform.position).magnitude < 0.5f, "it is still chased");
            }
        }

        public static void JobsGiveTheSameBits()
        {
            using var grid = new NavGrid(200, 100);
            using NavSimulation alone = new(grid), shared = new(grid);
            shared.UseJobs();
            int scheduled = IJobParallelForExtensions.Scheduled;
            foreach (NavSimulation simulation in new[] { alone, shared })
            {
                NavUnit[] units = Enumerable.Range(0, 9000).Select(i => simulation.Add(new Vector2(i / 90, i % 90), 0.3f, 3)).ToArray();
                simulation.Command(NavCommand.MoveTo(new Vector2(180, 50)), units);
                simulation.Step(grid, 0.5f);
            }
            Assert.True(IJobParallelForExtensions.Scheduled > scheduled && alone.Save().SequenceEqual(shared.Save()), "jobs ran, and changed nothing");
        }

        public static void ASecondPlayWithNoReloadStartsAfresh()
        {
            using var yard = new Yard();
            NavAgent agent = Yard.AddAgent(yard.Center(-4, 0));
            new GameObject().AddComponent<NavObstacle>().transform.position = yard.Center(5, -4);
            yard.Crowd.Add(yard.Center(-5, 4), 0.1f, 1);
            yard.Crowd.Arrived += _ => throw new InvalidOperationException("A listener of the first Play was called.");
            Yard.Play(2);
            Scene.PlayAgain();
            agent.MoveTo(yard.Center(4, 0));
            Yard.Play(200);
            Assert.Equal((1, CrowdAgentState.Arrived, 0), (yard.Crowd.Count, agent.Member.State, yard.Map.WalkedGrid[11, 0]));
        }

        public static void ARendererWithNoInstancingSaysSoOnce()
        {
            using var yard = new Yard();
            NavCrowdRenderer renderer = yard.Crowd.gameObject.AddComponent<NavCrowdRenderer>();
            (renderer.Mesh, renderer.Material) = (new Mesh(), new Material(null) { enableInstancing = true });
            yard.Crowd.Add(yard.Center(-5, 4), 0.1f, 1);
            SystemInfo.supportsInstancing = false;
            Yard.Play(3);
            MapTests.AssertWarned("no GPU instancing");
        }

        private static NavAgent[] Populate(Yard yard, params string[] names) => names.Select((name, i) =>
        {
            NavAgent agent = Yard.AddAgent(yard.Center(-4, -i));
            agent.gameObject.name = name;
            return agent;
        }).ToArray();
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace MoonNavKit.Tests
{
    internal static class ComponentTests
    {
        public static void TheManualsUnitWalksToItsTarget()
        {
            using var yard = new Yard();
            Transform target = new GameObject("Flag").transform;
            target.position = yard.Center(4, 0);
            NavAgent agent = Yard.AddAgent(yard.Center(-4, 0));
            agent.gameObject.AddComponent<Unit>().Target = target;
            Yard.Play(200);
            Assert.True((agent.transform.position - target.position).magnitude < 1, "it is at the flag");
        }

        public static void TheManualsManyAreDrawnAndArriveWithoutGarbage()
        {
            using var yard = new Yard();
            NavCrowd crowd = yard.Crowd;
            NavCrowdRenderer renderer = crowd.gameObject.AddComponent<NavCrowdRenderer>();
            (renderer.Mesh, renderer.Material) = (new Mesh(), new Material(null) { enableInstancing = true });
            Vector3[] places = Enumerable.Range(0, 600).Select(i => new Vector3(-5.8f + i % 20 * 0.25f, -3.8f + i / 20 * 0.25f, 0)).ToArray();
            Vector3 exit = yard.Center(4, 0);

            foreach (Vector3 place in places)
            {
                crowd.Add(place, radius: 0.1f, speed: 3);
            }
            crowd.Arrived += member => member.Remove();
            crowd.MoveTo(exit);

            Yard.Play(1);
            Assert.Equal(600, Graphics.Drawn.Count);
            Assert.MakesNoGarbage(() => crowd.Step(0.001f));
            Yard.Play(900);
            Assert.Equal((0, 0), (crowd.Count, Graphics.Drawn.Count));
        }

        public static void TheManualsSquadMarchesInFormationAndAttacks()
        {
            using var yard = new Yard();
            NavCrowd crowd = yard.Crowd;
            NavAgent foe = Yard.AddAgent(yard.Center(4, 0));
            foe.Team = 1;
            List<CrowdMember> rank = Enumerable.Range(0, 3).Select(i => crowd.Add(yard.Center(-5, i - 1), 0.12f, 4)).ToList(), selected = new();
            var box = new Bounds(default, Vector3.one * 20);
            foreach (Vector3 click in new[] { yard.Center(-2, 0), yard.Center(4, 0) })
            {
                const int Enemies = 1 << 1; // A bit for each team.
                crowd.FindInBox(box, selected, ~Enemies);
                CrowdMember enemy = crowd.FindNearest(click, radius: 1, Enemies);
                if (enemy.IsValid)
                {
                    crowd.Chase(selected, enemy, reach: 0.5f);
                }
                else
                {
                    crowd.MoveTo(selected, click, NavCommandOptions.InFormation);
                }

                Yard.Play(200);
                Assert.True(rank.All(member => member.State == CrowdAgentState.Arrived), "all are there");
                Assert.True(enemy.IsValid ? rank.All(member => (member.Position - click).magnitude < 0.8f) : (rank[0].Position - yard.Center(-2, -1)).magnitude < 0.4f, "each is in its place");
            }
        }

        public static void AnAgentCanBeMovedDisabledAndDestroyed()
        {
            using var yard = new Yard();
            NavAgent agent = Yard.AddAgent(yard.Center(-4, 0) + Vector3.forward * 2);
            agent.MoveTo(yard.Center(4, 0));
            Yard.Play(3);
            agent.transform.position = yard.Center(3, 0) + Vector3.forward * 2;
            Yard.Play(20);
            Assert.Equal((CrowdAgentState.Arrived, 2f), (agent.Member.State, agent.transform.position.z));
            CrowdMember member = agent.Member;
            agent.enabled = false;
            Assert.Equal((false, 0), (member.IsValid, yard.Crowd.Count));
            Assert.Throws<InvalidOperationException>("is disabled", () => agent.MoveTo(default));
            agent.enabled = true;
            Assert.Equal((false, 1), (member.IsValid, yard.Crowd.Count));
            UnityEngine.Object.DestroyImmediate(yard.Crowd);
            Assert.Throws<InvalidOperationException>("has no crowd", () => agent.Stop());
        }

        public static void AGoalOnAWallIsApproachedAndOneInPixelsIsExplained()
        {
            using var yard = new Yard();
            NavAgent agent = Yard.AddAgent(yard.Center(-4, 0));
            agent.MoveTo(yard.Center(0, 0));
            Yard.Play(60);
            Assert.True(agent.Member.State == CrowdAgentState.Arrived && agent.transform.position.x > -1, "it stands by the wall");
            agent.MoveTo(new Vector3(640, 360, 0));
            Yard.Play(200);
            MapTests.AssertWarned("MoveTo takes a world position");
        }

        public static void BadNumbersAreRefusedAndChangeNothing()
        {
            using var yard = new Yard();
            NavAgent agent = Yard.AddAgent(yard.Center(-4, 0));
            Assert.Throws<ArgumentOutOfRangeException>("at most 8 cells", () => agent.Radius = 9);
            Assert.Throws<ArgumentOutOfRangeException>("finite", () => agent.MoveTo(Vector3.one * float.NaN));
            Assert.Throws<ArgumentOutOfRangeException>("from 0 to", () => yard.Crowd.Add(default, 0.1f, -1));
            Assert.Equal((0.12f, 1), (agent.Radius, yard.Crowd.Count));
        }

        public static void TheDebugViewOutlinesWallsAndPointsTheWay()
        {
            using var yard = new Yard();
            NavCrowdDebugView view = yard.Crowd.gameObject.AddComponent<NavCrowdDebugView>();
            Yard.AddAgent(yard.Center(-4, 0)).MoveTo(yard.Center(4, 0));
            Yard.Play(1);
            Gizmos.Drawn.Clear();
            Scene.Send(view, "OnDrawGizmos");
            Assert.Equal(2 * (12 + 9) + 2 * 7, Gizmos.Drawn.Count(line => line.Color == "red"));
            Assert.Equal(1, Gizmos.Drawn.Count(line => line.Color == "yellow"));
            var inDoor = Gizmos.Drawn.Where(line => line.Color == "cyan" && (line.From - yard.Center(0, 3)).magnitude < 0.3f).ToList();
            Assert.True(inDoor.Count == 2 && inDoor.All(line => line.To.x > line.From.x), "the door's arrow points through it");
        }

        public sealed class Unit : MonoBehaviour
        {
            public Transform Target;

            private void Update() => GetComponent<NavAgent>().MoveTo(Target.position);
        }
    }
}

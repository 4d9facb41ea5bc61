using System;
using System.Linq;
using System.Reflection;
using MoonNavKit.Samples;
using UnityEngine;

namespace MoonNavKit.Tests
{
    internal static class CrowdTests
    {
        private const int Agents = 5000;

        public static void TheCrowdCrossesTheYardByBothDoorsAndEntersNoWall()
        {
            var crowd = new Crowd();
            var frame = new NavFrame(-24, -24, 0.5);
            var arrived = new bool[Agents];
            var doorsUsed = new bool[2];
            Message(crowd, "OnEnable")();
            Action play = Player(crowd);
            for (int i = 0; i < 200; i++)
            {
                play();
                var walls = Graphics.Drawn.Skip(Agents).Select(frame.WorldToCellXZ).ToHashSet();
                Assert.Equal(2 * (96 - 8), walls.Count);
                for (int agent = 0; agent < Agents; agent++)
                {
                    Vector3 position = Graphics.Drawn[agent];
                    arrived[agent] |= position.x > 22;
                    if (Math.Abs(position.x) < 0.5f)
                    {
                        Assert.True(!walls.Contains(frame.WorldToCellXZ(position)), "the agent is in a doorway");
                        doorsUsed[position.z > 0 ? 1 : 0] = true;
                    }
                }
            }
            Message(crowd, "OnDisable")();
            Assert.Items(doorsUsed, true, true);
            Assert.Equal(Agents, arrived.Count(hasArrived => hasArrived));
        }

        public static void TheSampleMakesNoGarbageAndCanStopMidFrame()
        {
            var crowd = new Crowd();
            Message(crowd, "OnEnable")();
            Message(crowd, "Update")();
            Message(crowd, "OnDisable")();
            Message(crowd, "OnEnable")();
            Assert.MakesNoGarbage(Player(crowd));
            Message(crowd, "OnDisable")();
        }

        /// <summary>Plays long frames, so that the job takes several steps in each.</summary>
        private static Action Player(Crowd crowd)
        {
            Action update = Message(crowd, "Update"), lateUpdate = Message(crowd, "LateUpdate");
            (Time.time, Time.deltaTime) = (0, 0.3f);
            return () =>
            {
                Graphics.Drawn.Clear();
                update();
                lateUpdate();
                Time.time += Time.deltaTime;
            };
        }

        private static Action Message(Crowd crowd, string name) =>
            (Action)typeof(Crowd).GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).CreateDelegate(typeof(Action), crowd);
    }
}

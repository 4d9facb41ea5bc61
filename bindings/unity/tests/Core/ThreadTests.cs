using System;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;

namespace MoonNavKit.Tests
{
    internal static class ThreadTests
    {
        private static readonly NavGoal[][] Goals = { Maps.Origin, new NavGoal[] { new(127, 127) }, new NavGoal[] { new(0, 127) } };

        public static void WorkersSteerByOneFieldWhileItsTwinIsRebuilt()
        {
            using var grid = new NavGrid(128, 128);
            grid.Fill(new NavRect(60, 20, 4, 90), NavGrid.Blocked);
            Vector3[] positions = Enumerable.Range(0, 2000).Select(i => new Vector3(i * 0.0631f, 0, i * 37 % 128 + 0.3f)).ToArray();
            Vector3[][] expected = Array.ConvertAll(Goals, goals =>
            {
                using var field = new FlowField(grid, goals, Maps.AnyAngle);
                var headings = new Vector3[positions.Length];
                field.SteerXZ(default, positions, headings);
                return headings;
            });
            Assert.True(!expected[0].SequenceEqual(expected[1]), "the goals give different headings");

            // With three sets of goals and two fields, every rebuild changes its field.
            FlowField shown = new(grid, Goals[0], Maps.AnyAngle), spare = shown.Copy();
            for (int round = 0; round < 60; round++)
            {
                using var steering = new CountdownEvent(3);
                Task rebuild = OnAThread(() =>
                {
                    steering.Wait();
                    spare.Rebuild(grid, Goals[(round + 1) % 3]);
                });
                RawFlowField raw = shown.AcquireRaw();
                Task.WaitAll(Enumerable.Range(0, 3).Select(_ => OnAThread(() =>
                {
                    var headings = new Vector3[positions.Length];
                    steering.Signal();
                    do
                    {
                        Assert.Equal(NavStatus.Ok, raw.SteerXZ(default, positions, headings));
                        Assert.True(headings.AsSpan().SequenceEqual(expected[round % 3]), "the headings are the shown field's");
                    }
                    while (!rebuild.IsCompleted);
                })).Append(rebuild).ToArray());
                shown.ReleaseRaw();
                (shown, spare) = (spare, shown);
            }
            shown.Dispose();
            spare.Dispose();
        }

        public static void AQueryDuringAnUpdateIsRefusedOrRight()
        {
            using var grid = new NavGrid(128, 128);
            using var field = new FlowField(grid, Goals[0]);
            int refusals = 0;
            void Repeat(Action call)
            {
                while (Volatile.Read(ref refusals) < 200)
                {
                    try
                    {
                        call();
                    }
                    catch (InvalidOperationException error) when (error.Message.StartsWith("This FlowField cannot", StringComparison.Ordinal))
                    {
                        Interlocked.Increment(ref refusals);
                    }
                }
            }
            Task.WaitAll(
                OnAThread(() => Repeat(() => field.Rebuild(grid, Goals[0]))),
                OnAThread(() => Repeat(() => Assert.Equal(254u, field.CostAt(127, 127)))));
            field.Rebuild(grid, Goals[1]);
            Assert.Equal(0u, field.CostAt(127, 127));
        }

        public static void EachThreadGetsItsOwnErrorMessage()
        {
            using var grid = new NavGrid(1, 1);
            Task.WaitAll(Enumerable.Range(1, 4).Select(x => OnAThread(() =>
            {
                for (int i = 0; i < 200; i++)
                {
                    Assert.Throws<NavException>($"({x}, {i})", () => _ = grid[x, i]);
                }
            })).ToArray());
        }

        private static Task OnAThread(Action work) => Task.Factory.StartNew(work, TaskCreationOptions.LongRunning);
    }
}

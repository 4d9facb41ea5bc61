using System;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

namespace MoonNavKit.Samples
{
    /// <summary>
    /// A crowd crosses a yard on the XZ plane, through a wall whose two doors take turns to open.
    /// Add it to an empty GameObject, look down on the origin from 50 units up, and press Play.
    /// </summary>
    public sealed class Crowd : MonoBehaviour
    {
        private const int Side = 96;
        private const float CellSize = 0.5f;
        private const float DoorSeconds = 8;
        private const float LongestStep = 0.1f;
        private const int InstancesPerDraw = 500;

        private static readonly NavRect Wall = new(47, 0, 2, Side);
        private static readonly NavRect[] Doors = { new(47, 12, 2, 16), new(47, 68, 2, 16) };
        private static readonly NavGoal[] Exits = { new(Side - 1, 24), new(Side - 1, 72) };

        [SerializeField, Min(0)] private int agentCount = 2000;
        [SerializeField, Range(0, 20)] private float speed = 5;

        [Tooltip("With GPU instancing on. The editor can do without, but a player build needs one.")]
        [SerializeField] private Material material;

        private NavGrid grid;
        private FlowField[] fields;
        private CrowdSimulator simulator;
        private NativeArray<CrowdAgent> starts, agents;
        private NativeArray<NavStatus> status;
        private JobHandle walking;
        private bool isWalking;
        private int openDoor;
        private Matrix4x4[] matrices;
        private Mesh sphere;
        private Material drawnMaterial;

        private void OnEnable()
        {
            const float Corner = -Side * CellSize / 2;
            grid = new NavGrid(Side, Side) { Frame = new NavFrame(Corner, Corner, CellSize) };
            OpenDoor(0);
            fields = new[] { new FlowField(grid, Exits, new FlowFieldOptions { Movement = NavMovement.AnyAngle }) };
            simulator = new CrowdSimulator();

            var random = new System.Random(1);
            starts = new NativeArray<CrowdAgent>(agentCount, Allocator.Persistent);
            for (int i = 0; i < agentCount; i++)
            {
                float x = (float)random.NextDouble(), z = (float)random.NextDouble();
                var place = new Vector2(Corner * (0.1f + 0.89f * x), Corner * 0.99f * (2 * z - 1));
                var agent = new CrowdAgent(place, radius: i % 10 == 0 ? 0.24f : 0.16f, speed);
                agent.Follow(0);
                starts[i] = agent;
            }
            agents = new NativeArray<CrowdAgent>(starts, Allocator.Persistent);
            status = new NativeArray<NavStatus>(1, Allocator.Persistent);
            matrices = new Matrix4x4[agentCount + Wall.Width * Wall.Height];

            // A primitive has the default material of whichever render pipeline is in use.
            GameObject primitive = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            sphere = primitive.GetComponent<MeshFilter>().sharedMesh;
            Material source = material != null ? material : primitive.GetComponent<MeshRenderer>().sharedMaterial;
            drawnMaterial = new Material(source) { enableInstancing = true };
            Destroy(primitive);
        }

        private void Update()
        {
            int door = (int)(Time.time / DoorSeconds) % Doors.Length;
            if (door != openDoor)
            {
                OpenDoor(door);
                fields[0].Repair(grid);
            }

            var job = new WalkJob
            {
                Simulator = simulator.AcquireRaw(grid, fields),
                // A long frame takes longer to simulate, which would make the next one longer still.
                Seconds = Math.Min(Time.deltaTime, LongestStep),
                Starts = starts,
                Agents = agents,
                Status = status,
            };
            isWalking = true;
            walking = job.Schedule();
            JobHandle.ScheduleBatchedJobs();
        }

        private void LateUpdate()
        {
            FinishWalking();
            Draw();
            if (status[0] != NavStatus.Ok)
            {
                Debug.LogError($"The crowd's step failed: {status[0]}");
                enabled = false;
            }
        }

        private void OnDisable()
        {
            FinishWalking();
            simulator?.Dispose();
            fields?[0].Dispose();
            grid?.Dispose();
            if (agents.IsCreated)
            {
                agents.Dispose();
                status.Dispose();
                starts.Dispose();
            }
            Destroy(drawnMaterial);
        }

        private void FinishWalking()
        {
            if (isWalking)
            {
                walking.Complete();
                simulator.ReleaseRaw();
                isWalking = false;
            }
        }

        private void OpenDoor(int door)
        {
            grid.Fill(Wall, NavGrid.Blocked);
            grid.Fill(Doors[door], 1);
            openDoor = door;
        }

        private void Draw()
        {
            int count = 0;
            foreach (CrowdAgent agent in agents.AsSpan())
            {
                matrices[count++] = Matrix4x4.TRS(agent.PositionXZ(), Quaternion.identity, Vector3.one * (2 * agent.Radius));
            }
            NavFrame frame = grid.Frame;
            for (int i = 0; i < Wall.Width * Wall.Height; i++)
            {
                var cell = new Vector2Int(Wall.X + i % Wall.Width, Wall.Y + i / Wall.Width);
                if (grid[cell] == NavGrid.Blocked)
                {
                    matrices[count++] = Matrix4x4.TRS(frame.CellCenterXZ(cell), Quaternion.identity, Vector3.one * CellSize);
                }
            }
            for (int first = 0; SystemInfo.supportsInstancing && first < count; first += InstancesPerDraw)
            {
                Graphics.RenderMeshInstanced(new RenderParams(drawnMaterial), sphere, 0, matrices, Math.Min(InstancesPerDraw, count - first), first);
            }
        }
    }
}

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
        private const int InstancesPerDraw = 500;

        private static readonly NavRect Wall = new(47, 0, 2, Side);
        private static readonly NavRect[] Doors = { new(47, 16, 2, 8), new(47, 72, 2, 8) };
        private static readonly NavGoal[] Exits = { new(Side - 1, 24), new(Side - 1, 72) };

        [SerializeField, Min(0)] private int agentCount = 5000;
        [SerializeField, Min(0)] private float speed = 5;

        [Tooltip("With GPU instancing on. The editor can do without, but a player build needs one.")]
        [SerializeField] private Material material;

        private NavGrid grid;
        private FlowField field;
        private NativeArray<Vector3> starts, positions;
        private JobHandle walking;
        private bool isWalking;
        private int openDoor;
        private Matrix4x4[] matrices;
        private Mesh cube;
        private Material drawnMaterial;

        private void OnEnable()
        {
            const float Corner = -Side * CellSize / 2;
            grid = new NavGrid(Side, Side) { Frame = new NavFrame(Corner, Corner, CellSize) };
            OpenDoor(0);
            field = new FlowField(grid, Exits, new FlowFieldOptions { Movement = NavMovement.AnyAngle });

            var random = new System.Random(1);
            starts = new NativeArray<Vector3>(agentCount, Allocator.Persistent);
            for (int i = 0; i < agentCount; i++)
            {
                float x = (float)random.NextDouble(), z = (float)random.NextDouble();
                starts[i] = new Vector3(Corner * (0.1f + 0.89f * x), 0, Corner * 0.99f * (2 * z - 1));
            }
            positions = new NativeArray<Vector3>(starts, Allocator.Persistent);
            matrices = new Matrix4x4[agentCount + Wall.Width * Wall.Height];

            // A primitive has the default material of whichever render pipeline is in use.
            GameObject primitive = GameObject.CreatePrimitive(PrimitiveType.Cube);
            cube = primitive.GetComponent<MeshFilter>().sharedMesh;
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
                field.Repair(grid);
            }

            var job = new WalkJob
            {
                Field = field.AcquireRaw(),
                Frame = grid.Frame,
                Distance = speed * Time.deltaTime,
                Starts = starts,
                Positions = positions,
            };
            isWalking = true;
            walking = job.Schedule((positions.Length + WalkJob.SliceLength - 1) / WalkJob.SliceLength, 1);
            JobHandle.ScheduleBatchedJobs();
        }

        private void LateUpdate()
        {
            FinishWalking();
            Draw();
        }

        private void OnDisable()
        {
            FinishWalking();
            field?.Dispose();
            grid?.Dispose();
            if (positions.IsCreated)
            {
                positions.Dispose();
                starts.Dispose();
            }
            Destroy(drawnMaterial);
        }

        private void FinishWalking()
        {
            if (isWalking)
            {
                walking.Complete();
                field.ReleaseRaw();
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
            for (int i = 0; i < positions.Length; i++)
            {
                matrices[count++] = Matrix4x4.TRS(positions[i], Quaternion.identity, Vector3.one * 0.2f);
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
            for (int first = 0; first < count; first += InstancesPerDraw)
            {
                Graphics.RenderMeshInstanced(new RenderParams(drawnMaterial), cube, 0, matrices, Math.Min(InstancesPerDraw, count - first), first);
            }
        }
    }
}

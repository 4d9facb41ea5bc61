#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>
    /// A map of a rectangle round this object, in which cells that hold a collider are walls. Triggers and the
    /// colliders of agents and obstacles do not count. After colliders come, move or go, call <see cref="NavMap.Rebuild(Bounds)"/>.
    /// </summary>
    public abstract class NavColliderMap : NavMap
    {
        // A wall that ends on the edge of a cell must not close it.
        private const float Core = 0.9f;
        private const int LongestSide = 65535;

        [Tooltip("The map's width and length, which the transform scales.")]
        [SerializeField] private Vector2 size = new(50, 50);

        [Tooltip("The side of a cell, in world units.")]
        [SerializeField, Min(0)] private float cellSize = 0.5f;

        [Tooltip("The layers whose colliders are walls.")]
        [SerializeField] private LayerMask wallLayers = ~0;

        private protected NavColliderMap()
        {
        }

        /// <summary>The map's width and length, which the transform scales.</summary>
        public Vector2 Size { get => size; set => Change(ref size, value); }

        /// <summary>The side of a cell, in world units.</summary>
        public float CellSize { get => cellSize; set => Change(ref cellSize, value); }

        /// <summary>The layers whose colliders are walls.</summary>
        public LayerMask WallLayers { get => wallLayers; set => Change(ref wallLayers, value); }

        private protected sealed override bool Lags => true;

        /// <summary>The transform's axis along which the map's length lies.</summary>
        private protected abstract Vector3 LengthAxis { get; }

        private protected abstract string AdviceForAllWalls { get; }

        private protected static bool IsWall(Component collider) =>
            collider.GetComponentInParent<NavAgent>() == null && collider.GetComponentInParent<NavObstacle>() == null;

        private protected void Change<T>(ref T setting, T value)
        {
            setting = value;
            Rebuild();
        }

        private protected abstract void PrepareToRead();

        /// <summary>Whether a wall touches a square whose side is this share of a cell's.</summary>
        private protected abstract bool Overlaps(in NavPlane plane, Vector3 center, float share);

        private protected sealed override NavPlane Survey(out Vector2Int cells)
        {
            Vector3 across = transform.TransformVector(Vector3.right), along = transform.TransformVector(LengthAxis);
            float columns = size.x * across.magnitude / cellSize, rows = size.y * along.magnitude / cellSize;
            if (!(cellSize > 0 && columns is > 0 and <= LongestSide && rows is > 0 and <= LongestSide))
            {
                throw new InvalidOperationException(
                    $"'{name}' would have {columns} by {rows} cells. Its Size, Cell Size and scale must give from 1 to 65,535 a side.");
            }
            cells = new Vector2Int(Math.Max(1, (int)Math.Round(columns)), Math.Max(1, (int)Math.Round(rows)));
            Vector3 xAxis = across * (cellSize / across.magnitude), yAxis = along * (cellSize / along.magnitude);
            return new NavPlane(transform.position - (xAxis * cells.x + yAxis * cells.y) / 2, xAxis, yAxis);
        }

        private protected sealed override void Read(in NavPlane plane, NavRect area, Span<ushort> found)
        {
            PrepareToRead();
            for (int i = 0; i < found.Length; i++)
            {
                Vector3 center = plane.ToWorld(area.X + i % area.Width + 0.5f, area.Y + i / area.Width + 0.5f);
                bool isWall = Overlaps(plane, center, 2 - Core)
                    && (Overlaps(plane, center, Core) || HasThinWall(plane, center, plane.XAxis) || HasThinWall(plane, center, plane.YAxis));
                found[i] = (ushort)(isWall ? NavGrid.Blocked : 1);
            }
        }

        private protected override IEnumerable<string> FindMistakes(bool isAllWalls, bool isAllPlain)
        {
            if (isAllWalls)
            {
                yield return $"has no open ground. {AdviceForAllWalls}";
            }
            if (isAllPlain && wallLayers.value != 0)
            {
                yield return "found no walls. Check its place, Size and Wall Layers, and that the colliders are of its kind, 2D or 3D. For open ground, choose no layers.";
            }
        }

        /// <summary>Whether a wall lies between this cell's core and the next one's, and in neither.</summary>
        private bool HasThinWall(in NavPlane plane, Vector3 center, Vector3 step) =>
            Overlaps(plane, center + step / 2, Core) && !Overlaps(plane, center + step, Core);

        private void OnDrawGizmosSelected()
        {
            Vector3 across = transform.TransformVector(Vector3.right * size.x), along = transform.TransformVector(LengthAxis * size.y);
            Vector3 first = transform.position - (across + along) / 2, last = first + across + along;
            Gizmos.color = Color.cyan;
            Gizmos.DrawLine(first, first + across);
            Gizmos.DrawLine(first, first + along);
            Gizmos.DrawLine(last, first + across);
            Gizmos.DrawLine(last, first + along);
        }
    }
}
#endif

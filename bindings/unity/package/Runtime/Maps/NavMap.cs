#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>
    /// Makes a <see cref="NavGrid"/> from part of a scene, for a <see cref="NavCrowd"/>. The grid moves, turns and
    /// scales with this transform.
    /// </summary>
    public abstract class NavMap : MonoBehaviour
    {
        private const int MostStaleAreas = 256;

        // An object is destroyed at the end of a frame, and a tilemap's collider may take until the next.
        private const int FramesToSettle = 2;

        private readonly List<NavRect> staleAreas = new();
        private readonly HashSet<string> warnedOf = new();
        private readonly Queue<(NavRect Area, ushort[] Weights, int Frame)> unsettled = new();
        private NavLayout layout;
        private ObstacleLayer obstacles;
        [NonSerialized] private ushort[] weights = Array.Empty<ushort>();
        [NonSerialized] private bool isBuilt;

        private protected NavMap()
        {
        }

        /// <summary>
        /// The grid, up to date with the scene. Do not keep or dispose of it: one of another size may replace it.
        /// Your own edits hold until those cells are read from the scene again.
        /// </summary>
        public NavGrid Grid => Refresh().Grid;

        /// <summary><see cref="Grid"/> with the <see cref="NavObstacle"/>s on it, which is what agents walk on. Do not edit, keep or dispose of it.</summary>
        public NavGrid WalkedGrid => obstacles?.Apply(Refresh()) ?? Grid;

        internal ObstacleLayer Obstacles => obstacles ??= new ObstacleLayer();

        /// <summary>
        /// Its cells may be unread. Orders need no more, and those that are given while a scene loads must not
        /// have the map read before its walls are there.
        /// </summary>
        internal NavLayout Layout => layout ?? Lay();

        /// <summary>Whether what it reads can lag behind scripts, so that it must be read again once it has settled.</summary>
        private protected virtual bool Lags => false;

        /// <summary>A position in cells, where cell (x, y) covers [x, x + 1) by [y, y + 1). Height above the map is ignored.</summary>
        public Vector2 WorldToGrid(Vector3 position) => Refresh().Plane.ToGrid(position);

        /// <summary>The reverse of <see cref="WorldToGrid"/>, on the ground.</summary>
        public Vector3 GridToWorld(Vector2 position)
        {
            NavPlane plane = Refresh().Plane;
            float height = layout.HeightAt(position);
            return plane.ToWorld(position) + layout.Up * (float.IsNaN(height) ? 0 : height * plane.CellSize);
        }

        /// <summary>
        /// Has agents stand on this ground: its height above the map at the centre of each of the grid's cells, row by row,
        /// in world units. It holds until a grid of another size replaces that one. An empty span makes the map flat.
        /// </summary>
        public void SetHeights(ReadOnlySpan<float> heights)
        {
            if (!heights.IsEmpty)
            {
                Interop.RequireRaster(heights.Length, Grid.Bounds, nameof(heights));
            }
            float cellSize = Refresh().Plane.CellSize;
            layout.Heights = heights.IsEmpty ? null : Array.ConvertAll(heights.ToArray(), height => height / cellSize);
        }

        /// <summary>Has the whole map read from the scene again, when it is next used.</summary>
        public void Rebuild() => isBuilt = false;

        /// <summary>Has only the cells in these world bounds read again.</summary>
        public void Rebuild(Bounds bounds)
        {
            if (!float.IsFinite((bounds.center + bounds.extents).magnitude))
            {
                throw new ArgumentException($"The bounds are not finite: {bounds}.", nameof(bounds));
            }
            if (!isBuilt || staleAreas.Count == MostStaleAreas)
            {
                Rebuild();
                return;
            }
            NavPlane plane = layout.Plane;
            Vector2 low = plane.ToGrid(bounds.center), high = low;
            for (int corner = 0; corner < 8; corner++)
            {
                var signs = new Vector3((corner & 1) * 2 - 1, (corner & 2) - 1, (corner & 4) / 2 - 1);
                Vector2 point = plane.ToGrid(bounds.center + Vector3.Scale(bounds.extents, signs));
                (low, high) = (Vector2.Min(low, point), Vector2.Max(high, point));
            }
            // A wall in one cell can close the cell beside it.
            NavRect all = layout.Grid.Bounds;
            int left = (int)Math.Clamp(low.x - 1, 0, all.Width), right = (int)Math.Clamp(high.x + 2, 0, all.Width);
            int bottom = (int)Math.Clamp(low.y - 1, 0, all.Height), top = (int)Math.Clamp(high.y + 2, 0, all.Height);
            staleAreas.Add(new NavRect(left, bottom, right - left, top - bottom));
        }

        /// <summary>Reads whatever is stale.</summary>
        internal NavLayout Refresh()
        {
            if (!isBuilt || HasChanged())
            {
                isBuilt = false;
                unsettled.Clear();
                Begin(Lay().Grid.Bounds);
                isBuilt = true;
            }
            else
            {
                foreach (NavRect area in staleAreas)
                {
                    Begin(area);
                }
            }
            staleAreas.Clear();
            while (unsettled.TryPeek(out var read) && Time.frameCount - read.Frame >= FramesToSettle)
            {
                Settle(unsettled.Dequeue().Area, read.Weights);
            }
            return layout;
        }

        /// <summary>Finds where the cells should lie.</summary>
        private protected abstract NavPlane Survey(out Vector2Int size);

        /// <summary>Gives the weights of an area, row by row.</summary>
        private protected abstract void Read(in NavPlane plane, NavRect area, Span<ushort> found);

        /// <summary>Writes an area into the grid, and gives its weights.</summary>
        private protected virtual void Write(NavLayout target, NavRect area, Span<ushort> found)
        {
            Read(target.Plane, area, found);
            target.Grid.WriteWeights(area, found);
        }

        /// <summary>Whether the whole map must be read again, for a change of which Unity tells no one.</summary>
        private protected virtual bool HasChanged() => false;

        /// <summary>Gives the ends of sentences that start with the map's name.</summary>
        private protected abstract IEnumerable<string> FindMistakes(bool isAllWalls, bool isAllPlain);

        private NavLayout Lay()
        {
            NavPlane plane = Survey(out Vector2Int size);
            if (layout == null || !layout.Matches(plane, size))
            {
                var next = new NavLayout(transform, plane, size);
                layout?.Dispose();
                layout = next;
            }
            return layout;
        }

        private Span<ushort> Fill(NavRect area)
        {
            int count = area.Width * area.Height;
            if (weights.Length < count)
            {
                weights = new ushort[count];
            }
            Span<ushort> found = weights.AsSpan(0, count);
            Write(layout, area, found);
            return found;
        }

        private void Begin(NavRect area)
        {
            Span<ushort> found = Fill(area);
            if (Lags)
            {
                unsettled.Enqueue((area, found.ToArray(), Time.frameCount));
            }
            else
            {
                WarnOfMistakes(found);
            }
        }

        /// <summary>Reads an area again, and keeps what has been written over its first reading.</summary>
        private void Settle(NavRect area, ushort[] first)
        {
            var since = new ushort[first.Length];
            layout.Grid.ReadWeights(area, since);
            Span<ushort> found = Fill(area);
            WarnOfMistakes(found);
            for (int i = 0; i < found.Length; i++)
            {
                found[i] = since[i] == first[i] ? found[i] : since[i];
            }
            layout.Grid.WriteWeights(area, found);
        }

        private void WarnOfMistakes(Span<ushort> all)
        {
            if (all.Length < layout.Grid.Width * layout.Grid.Height)
            {
                return;
            }
            bool isAllWalls = true, isAllPlain = true;
            foreach (ushort weight in all)
            {
                isAllWalls &= weight == NavGrid.Blocked;
                isAllPlain &= weight == 1;
            }
            foreach (string mistake in FindMistakes(isAllWalls, isAllPlain))
            {
                if (warnedOf.Add(mistake))
                {
                    Log.Warn($"The map '{name}' {mistake}", this);
                }
            }
        }

        private void OnValidate() => Rebuild();

        // With domain and scene reload off, this same object is used in the next Play.
        private void OnDestroy()
        {
            layout?.Dispose();
            obstacles?.Dispose();
            (layout, obstacles, isBuilt) = (null, null, false);
            warnedOf.Clear();
        }
    }
}
#endif

using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class GridLayout : Behaviour
    {
        public enum CellLayout { Rectangle, Hexagon, Isometric, IsometricZAsY }

        public enum CellSwizzle { XYZ, XZY, YXZ }

        public CellLayout cellLayout => Settings.Layout;

        private Grid Settings => GetComponentInParent<Grid>();

        /// <summary>The lowest corner of a rectangle or diamond, and the centre of a hex.</summary>
        public Vector3 CellToWorld(Vector3Int cellPosition) => transform.TransformPoint(Swizzled(Vector3.Scale(Settings.cellSize, InTiles(cellPosition))));

        public Vector3Int WorldToCell(Vector3 worldPosition)
        {
            var at = new Vector3(Swizzled(transform.InverseTransformPoint(worldPosition)).AsPlain / Settings.cellSize.AsPlain);
            int z = Floor(at.z);
            if (cellLayout == CellLayout.Rectangle)
            {
                return new(Floor(at.x), Floor(at.y), z);
            }
            if (cellLayout != CellLayout.Hexagon)
            {
                float y = at.y - InTiles(new Vector3Int(0, 0, z)).y;
                return new(Floor(y + at.x), Floor(y - at.x), z);
            }
            Vector3Int InRow(int row) => new(Floor(at.x + 0.5f - (row & 1) / 2f), row, z);
            float Distance(Vector3Int cell) => Vector3.Scale(InTiles(cell) - at, new Vector3(0.8660254f, 1, 0)).magnitude;
            Vector3Int below = InRow(Floor(at.y / 0.75f)), above = InRow(below.y + 1);
            return Distance(below) <= Distance(above) ? below : above;
        }

        private static int Floor(float value) => (int)Math.Floor(value);

        private Vector3 InTiles(Vector3Int cell) => cellLayout switch
        {
            CellLayout.Rectangle => new(cell.x, cell.y, cell.z),
            CellLayout.Hexagon => new(cell.x + (cell.y & 1) / 2f, 0.75f * cell.y, cell.z),
            CellLayout.Isometric => new((cell.x - cell.y) / 2f, (cell.x + cell.y) / 2f, cell.z),
            _ => new((cell.x - cell.y) / 2f, (cell.x + cell.y + cell.z) / 2f, cell.z),
        };

        private Vector3 Swizzled(Vector3 v) => Settings.cellSwizzle switch
        {
            CellSwizzle.XZY => new(v.x, v.z, v.y),
            CellSwizzle.YXZ => new(v.y, v.x, v.z),
            _ => v,
        };
    }

    public sealed class Grid : GridLayout
    {
        public Vector3 cellSize { get; set; } = Vector3.one;
        public CellSwizzle cellSwizzle { get; set; }
        public new CellLayout cellLayout { get => Layout; set => Layout = value; }
        internal CellLayout Layout { get; private set; }
    }
}

namespace UnityEngine.Tilemaps
{
    public class TileBase : Object { }

    public sealed class Tile : TileBase
    {
        public enum ColliderType { None, Sprite, Grid }

        public ColliderType colliderType { get; set; } = ColliderType.Sprite;
    }

    /// <summary>Its shapes follow the tiles only in <c>LateUpdate</c>.</summary>
    public sealed class TilemapCollider2D : Collider2D
    {
        internal List<Vector3> Centers { get; private set; } = new();

        internal void FollowTiles() => Centers = GetComponent<Tilemap>().SolidCenters.ToList();
    }

    public sealed class Tilemap : GridLayout
    {
        private readonly Dictionary<(int, int, int), TileBase> tiles = new();
        private readonly List<Vector3Int> everSet = new();

        public static event Action<Tilemap, SyncTile[]> tilemapTileChanged;

        /// <summary>It grows as tiles are set, and does not shrink.</summary>
        public BoundsInt cellBounds { get; private set; }

        internal IEnumerable<Vector3> SolidCenters =>
            everSet.Where(cell => GetColliderType(cell) != Tile.ColliderType.None).Select(cell => CellToWorld(cell) + new Vector3(0.5f, 0.5f, 0));

        public TileBase GetTile(Vector3Int position) => tiles.GetValueOrDefault((position.x, position.y, position.z));

        public Tile.ColliderType GetColliderType(Vector3Int position) => (GetTile(position) as Tile)?.colliderType ?? Tile.ColliderType.None;

        public void SetTile(Vector3Int position, TileBase tile)
        {
            tiles[(position.x, position.y, position.z)] = tile;
            everSet.Add(position);
            var low = new Vector3Int(everSet.Min(at => at.x), everSet.Min(at => at.y), everSet.Min(at => at.z));
            cellBounds = new(low, new(everSet.Max(at => at.x) + 1 - low.x, everSet.Max(at => at.y) + 1 - low.y, everSet.Max(at => at.z) + 1 - low.z));
            tilemapTileChanged?.Invoke(this, new[] { new SyncTile { position = position } });
        }

        public struct SyncTile
        {
            public Vector3Int position { get; internal set; }
        }
    }
}

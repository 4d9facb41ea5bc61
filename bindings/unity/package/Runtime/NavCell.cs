using System;

namespace MoonNavKit
{
    /// <summary>A cell. It converts to and from <c>Vector2Int</c>.</summary>
    public readonly struct NavCell : IEquatable<NavCell>
    {
        /// <summary>The cell in this column and row.</summary>
        public NavCell(int x, int y) => (X, Y) = (x, y);

        /// <summary>The column, from 0.</summary>
        public int X { get; }

        /// <summary>The row, from 0. On the XZ plane, rows run along z.</summary>
        public int Y { get; }

#if UNITY_5_3_OR_NEWER
        /// <summary>The same cell.</summary>
        public static implicit operator NavCell(UnityEngine.Vector2Int cell) => new(cell.x, cell.y);

        /// <summary>The same cell.</summary>
        public static implicit operator UnityEngine.Vector2Int(NavCell cell) => new(cell.X, cell.Y);
#endif

        /// <summary>Whether they are the same cell.</summary>
        public static bool operator ==(NavCell left, NavCell right) => left.Equals(right);

        /// <summary>Whether they are different cells.</summary>
        public static bool operator !=(NavCell left, NavCell right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(NavCell other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is NavCell other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (Y << 16) ^ X;

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";
    }
}

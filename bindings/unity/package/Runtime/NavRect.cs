namespace MoonNavKit
{
    /// <summary>A block of cells. It converts to and from <c>RectInt</c>.</summary>
    public readonly struct NavRect
    {
        /// <summary>The block of this size whose first cell is (x, y).</summary>
        public NavRect(int x, int y, int width, int height) => (X, Y, Width, Height) = (x, y, width, height);

        /// <summary>The first column.</summary>
        public int X { get; }

        /// <summary>The first row.</summary>
        public int Y { get; }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

#if UNITY_5_3_OR_NEWER
        /// <summary>The same block.</summary>
        public static implicit operator NavRect(UnityEngine.RectInt area) => new(area.x, area.y, area.width, area.height);

        /// <summary>The same block.</summary>
        public static implicit operator UnityEngine.RectInt(NavRect area) => new(area.X, area.Y, area.Width, area.Height);
#endif

        /// <inheritdoc/>
        public override string ToString() => $"{Width} x {Height} at ({X}, {Y})";
    }
}

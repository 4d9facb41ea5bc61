#if UNITY_5_3_OR_NEWER
using System;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>A grid that is pinned to a transform, and moves with it.</summary>
    internal sealed class NavLayout : IDisposable
    {
        private readonly Transform anchor;
        private readonly Vector3 origin, xAxis, yAxis; // In the anchor's space.
        private readonly float upSign;
        private NavPlane plane;

        public NavLayout(Transform anchor, in NavPlane plane, Vector2Int size)
        {
            Grid = new NavGrid(size.x, size.y);
            (this.anchor, this.plane) = (anchor, plane);
            origin = anchor.InverseTransformPoint(plane.Origin);
            xAxis = anchor.InverseTransformVector(plane.XAxis);
            yAxis = anchor.InverseTransformVector(plane.YAxis);
            upSign = Vector3.Dot(plane.Normal, anchor.up) < -0.5f ? -1 : 1;
        }

        public NavGrid Grid { get; }

        /// <summary>The ground above the plane at each cell's centre, in cells; or null if it is flat.</summary>
        public float[] Heights { get; set; }

        /// <summary>Where the grid is now, or where it last was if its transform has been destroyed.</summary>
        public NavPlane Plane => anchor == null
            ? plane
            : plane = new NavPlane(anchor.TransformPoint(origin), anchor.TransformVector(xAxis), anchor.TransformVector(yAxis));

        /// <summary>The way in which heights rise, as the plane last lay.</summary>
        public Vector3 Up => plane.Normal * upSign;

        /// <summary>In cells, or NaN where there is no ground or it is flat.</summary>
        public unsafe float HeightAt(Vector2 position)
        {
            float height = float.NaN;
            if (Heights != null)
            {
                Grid.GetHeightsAt(Heights, new ReadOnlySpan<Vector2>(&position, 1), new Span<float>(&height, 1));
            }
            return height;
        }

        /// <summary>Whether its corners are within a hundredth of a cell of those of another layout.</summary>
        public bool Matches(in NavPlane other, Vector2Int size)
        {
            NavPlane own = Plane;
            float drift = (own.Origin - other.Origin).magnitude
                + (own.XAxis - other.XAxis).magnitude * size.x + (own.YAxis - other.YAxis).magnitude * size.y;
            return (Grid.Width, Grid.Height) == (size.x, size.y) && drift < 0.01f * own.CellSize;
        }

        public void Dispose() => Grid.Dispose();
    }
}
#endif

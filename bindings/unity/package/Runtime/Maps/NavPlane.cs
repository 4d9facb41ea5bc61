#if UNITY_5_3_OR_NEWER
using System;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>Where a grid's cells lie in the world. They may be turned, stretched or slanted.</summary>
    internal readonly struct NavPlane
    {
        public readonly Vector3 Origin, XAxis, YAxis, Normal;

        /// <summary>The world's length of a move of one cell, in the direction in which that is longest.</summary>
        public readonly float CellSize;

        /// <summary>The same in the direction in which it is shortest.</summary>
        public readonly float LeastCellSize;

        // Dot products with these undo the axes.
        private readonly Vector3 toX, toY;

        public NavPlane(Vector3 origin, Vector3 xAxis, Vector3 yAxis)
        {
            double xx = Vector3.Dot(xAxis, xAxis), xy = Vector3.Dot(xAxis, yAxis), yy = Vector3.Dot(yAxis, yAxis);
            double squaredArea = xx * yy - xy * xy;
            if (!(squaredArea > 1e-9 * xx * yy) || double.IsInfinity(squaredArea))
            {
                throw new InvalidOperationException("The map's cells have no area. Check its cell size and the scale of its transform.");
            }
            (Origin, XAxis, YAxis) = (origin, xAxis, yAxis);
            Normal = Vector3.Cross(xAxis, yAxis) / (float)Math.Sqrt(squaredArea);
            toX = xAxis * (float)(yy / squaredArea) - yAxis * (float)(xy / squaredArea);
            toY = yAxis * (float)(xx / squaredArea) - xAxis * (float)(xy / squaredArea);
            CellSize = (float)Math.Sqrt((xx + yy + Math.Sqrt((xx - yy) * (xx - yy) + 4 * xy * xy)) / 2);
            LeastCellSize = (float)(Math.Sqrt(squaredArea) / CellSize);
        }

        public Vector2 ToGrid(Vector3 world) => new(Vector3.Dot(world - Origin, toX), Vector3.Dot(world - Origin, toY));

        public float HeightOf(Vector3 world) => Vector3.Dot(world - Origin, Normal);

        public Vector3 ToWorld(Vector2 point, float height = 0) => Origin + ToWorldVector(point) + Normal * height;

        public Vector3 ToWorld(float x, float y) => ToWorld(new Vector2(x, y));

        public Vector3 ToWorldVector(Vector2 vector) => XAxis * vector.x + YAxis * vector.y;
    }
}
#endif

// The files here are just enough of Unity's API to compile and run the package's Unity-only code.
// They follow its scripting reference, and show nothing about the editor or rendering.
// Each vector has all of Unity's implicit conversions, so that what is ambiguous there fails here too.
using System;
using Plain = System.Numerics;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
        public static Vector2 zero => default;
        public readonly float magnitude => MathF.Sqrt(x * x + y * y);
        public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0);
        public static Vector2 operator +(Vector2 a, Vector2 b) => new(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.x - b.x, a.y - b.y);
        public static Vector2 operator *(Vector2 a, float d) => new(a.x * d, a.y * d);
        public static Vector2 Min(Vector2 lhs, Vector2 rhs) => new(Math.Min(lhs.x, rhs.x), Math.Min(lhs.y, rhs.y));
        public static Vector2 Max(Vector2 lhs, Vector2 rhs) => new(Math.Max(lhs.x, rhs.x), Math.Max(lhs.y, rhs.y));
    }

    public struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        internal Vector3(Plain.Vector3 plain) => (x, y, z) = (plain.X, plain.Y, plain.Z);
        public static Vector3 one => new(1, 1, 1);
        public static Vector3 right => new(1, 0, 0);
        public static Vector3 up => new(0, 1, 0);
        public static Vector3 forward => new(0, 0, 1);
        public readonly float magnitude => AsPlain.Length();
        internal readonly Plain.Vector3 AsPlain => new(x, y, z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.AsPlain + b.AsPlain);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.AsPlain - b.AsPlain);
        public static Vector3 operator *(Vector3 a, float d) => new(a.AsPlain * d);
        public static Vector3 operator /(Vector3 a, float d) => new(a.AsPlain / d);
        public static bool operator ==(Vector3 lhs, Vector3 rhs) => (lhs - rhs).magnitude < 1e-5f;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);
        public static float Dot(Vector3 lhs, Vector3 rhs) => Plain.Vector3.Dot(lhs.AsPlain, rhs.AsPlain);
        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) => new(Plain.Vector3.Cross(lhs.AsPlain, rhs.AsPlain));
        public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.AsPlain * b.AsPlain);
        public readonly bool Equals(Vector3 other) => AsPlain == other.AsPlain;
        public override readonly bool Equals(object obj) => obj is Vector3 other && Equals(other);
        public override readonly int GetHashCode() => AsPlain.GetHashCode();
        public override readonly string ToString() => $"({x:F2}, {y:F2}, {z:F2})";
    }

    public struct Vector2Int
    {
        public Vector2Int(int x, int y) => (this.x, this.y) = (x, y);
        public int x { get; set; }
        public int y { get; set; }
        public static implicit operator Vector2(Vector2Int v) => new(v.x, v.y);
    }

    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);
        public int x { get; set; }
        public int y { get; set; }
        public int z { get; set; }
        public static Vector3Int zero => default;
        public static implicit operator Vector3(Vector3Int v) => new(v.x, v.y, v.z);
    }

    public struct RectInt
    {
        public RectInt(int xMin, int yMin, int width, int height) => (x, y, this.width, this.height) = (xMin, yMin, width, height);
        public int x { get; set; }
        public int y { get; set; }
        public int width { get; set; }
        public int height { get; set; }
        public readonly bool Contains(Vector2Int position) => position.x >= x && position.y >= y && position.x < x + width && position.y < y + height;
    }

    public readonly struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, extents) = (center, size / 2);
        public Vector3 center { get; }
        public Vector3 extents { get; }
        public bool Contains(Vector3 point) => Plain.Vector3.Min(Plain.Vector3.Abs((point - center).AsPlain), extents.AsPlain) == Plain.Vector3.Abs((point - center).AsPlain);
    }

    public readonly struct BoundsInt
    {
        public BoundsInt(Vector3Int position, Vector3Int size) => (this.position, this.size) = (position, size);
        public Vector3Int position { get; }
        public Vector3Int size { get; }
        public int xMin => position.x;
        public int yMin => position.y;
        public int zMin => position.z;
        public int xMax => xMin + size.x;
        public int yMax => yMin + size.y;
        public int zMax => zMin + size.z;
        public static bool operator ==(BoundsInt lhs, BoundsInt rhs) =>
            (lhs.xMin, lhs.yMin, lhs.zMin, lhs.xMax, lhs.yMax, lhs.zMax) == (rhs.xMin, rhs.yMin, rhs.zMin, rhs.xMax, rhs.yMax, rhs.zMax);
        public static bool operator !=(BoundsInt lhs, BoundsInt rhs) => !(lhs == rhs);
        public override bool Equals(object obj) => obj is BoundsInt other && this == other;
        public override int GetHashCode() => position.GetHashCode();
    }

    public struct Quaternion
    {
        internal Plain.Quaternion AsPlain;
        public static Quaternion identity => new() { AsPlain = Plain.Quaternion.Identity };
        public static Quaternion AngleAxis(float angle, Vector3 axis) => new() { AsPlain = Plain.Quaternion.CreateFromAxisAngle(axis.AsPlain, angle * MathF.PI / 180) };
        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => new() { AsPlain = lhs.AsPlain * rhs.AsPlain };
        public static Vector3 operator *(Quaternion rotation, Vector3 point) => new(Plain.Vector3.Transform(point.AsPlain, rotation.AsPlain));
        public static Quaternion Inverse(Quaternion rotation) => new() { AsPlain = Plain.Quaternion.Inverse(rotation.AsPlain) };
    }

    public struct Matrix4x4
    {
        internal Vector3 Position;
        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => new() { Position = pos };
    }
}

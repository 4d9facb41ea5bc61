using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public sealed class Mesh : Object { }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public sealed class MeshRenderer : Component
    {
        public Material sharedMaterial { get; set; }
    }

    public sealed class Material : Object
    {
        public Material(Material source) { }
        public bool enableInstancing { get; set; }
    }

    public struct RenderParams
    {
        public RenderParams(Material mat) => layer = 0;
        public int layer { get; set; }
    }

    public static class SystemInfo
    {
        public static bool supportsInstancing { get; internal set; } = true;
    }

    public static class Graphics
    {
        internal static readonly List<Vector3> Drawn = new();

        public static void RenderMeshInstanced(in RenderParams rparams, Mesh mesh, int submeshIndex, Matrix4x4[] instanceData, int instanceCount, int startInstance = 0)
        {
            if (!SystemInfo.supportsInstancing)
            {
                throw new InvalidOperationException("Instancing is not supported.");
            }
            foreach (Matrix4x4 instance in instanceData.AsSpan(startInstance, instanceCount))
            {
                Drawn.Add(instance.Position);
            }
        }
    }

    public readonly struct Color
    {
        internal readonly string Name;
        private Color(string name) => Name = name;
        public static Color red => new(nameof(red));
        public static Color green => new(nameof(green));
        public static Color cyan => new(nameof(cyan));
        public static Color magenta => new(nameof(magenta));
        public static Color yellow => new(nameof(yellow));
    }

    public static class Gizmos
    {
        internal static readonly List<(string Color, Vector3 From, Vector3 To)> Drawn = new();

        public static Color color { get; set; }
        public static void DrawLine(Vector3 from, Vector3 to) => Drawn.Add((color.Name, from, to));
        public static void DrawWireSphere(Vector3 center, float radius) => Drawn.Add((color.Name, center, center));
    }
}

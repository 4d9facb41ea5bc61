using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct LayerMask
    {
        public int value { get; set; }
        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int intVal) => new() { value = intVal };
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    /// <summary>Each is a unit box, which its transform places.</summary>
    public class Collider : Component
    {
        public bool isTrigger { get; set; }
    }

    public sealed class BoxCollider : Collider { }

    public class Collider2D : Behaviour
    {
        public bool isTrigger { get; set; }
    }

    public sealed class BoxCollider2D : Collider2D { }

    public struct ContactFilter2D
    {
        public bool useTriggers;
        public LayerMask layerMask;
        public void SetLayerMask(LayerMask layerMask) => this.layerMask = layerMask;
    }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
        public float distance { get; internal set; }
    }

    public static class Physics
    {
        public static void SyncTransforms() { }

        public static int OverlapBoxNonAlloc(Vector3 center, Vector3 halfExtents, Collider[] results, Quaternion orientation, int mask, QueryTriggerInteraction queryTriggerInteraction)
        {
            Collider[] hits = Scene.Components.OfType<Collider>()
                .Where(collider => !(collider.isTrigger && queryTriggerInteraction == QueryTriggerInteraction.Ignore))
                .Where(collider => Overlaps(collider, mask, center, halfExtents, orientation)).Take(results.Length).ToArray();
            hits.CopyTo(results, 0);
            return hits.Length;
        }

        /// <summary>Hits come in no order, and a ray does not hit a collider that it starts in.</summary>
        public static int RaycastNonAlloc(Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            RaycastHit[] hits = Scene.Components.OfType<Collider>()
                .Where(collider => (layerMask >> collider.gameObject.layer & 1) != 0 && !(collider.isTrigger && queryTriggerInteraction == QueryTriggerInteraction.Ignore))
                .Select(collider => new RaycastHit { collider = collider, distance = Entry(collider.transform, origin, direction) })
                .Where(hit => hit.distance >= 0 && hit.distance <= maxDistance).Take(results.Length).ToArray();
            hits.CopyTo(results, 0);
            return hits.Length;
        }

        private static float Entry(Transform box, Vector3 origin, Vector3 direction)
        {
            Vector3 from = box.InverseTransformPoint(origin), way = box.InverseTransformVector(direction);
            var slabs = new[] { (from.x, way.x), (from.y, way.y), (from.z, way.z) }
                .Select(axis => (Near: (-0.5f - axis.Item1) / axis.Item2, Far: (0.5f - axis.Item1) / axis.Item2)).ToList();
            float entry = slabs.Max(slab => Math.Min(slab.Near, slab.Far));
            return entry <= slabs.Min(slab => Math.Max(slab.Near, slab.Far)) ? entry : -1;
        }

        /// <summary>Exact for boxes that share an axis.</summary>
        internal static bool Overlaps(Component collider, int mask, Vector3 center, Vector3 half, Quaternion orientation)
        {
            Vector3[] axes = { Vector3.right, Vector3.up, Vector3.forward };
            Vector3[] edges = axes.Select(axis => orientation * Vector3.Scale(axis, half))
                .Concat(axes.Select(axis => collider.transform.TransformVector(axis / 2))).ToArray();
            bool IsApartAlong(Vector3 axis) =>
                Math.Abs(Vector3.Dot(collider.transform.position - center, axis)) > edges.Sum(edge => Math.Abs(Vector3.Dot(edge, axis)));
            return (mask >> collider.gameObject.layer & 1) != 0 && !edges.Any(IsApartAlong);
        }
    }

    public static class Physics2D
    {
        public static void SyncTransforms() { }

        public static int OverlapBox(Vector2 point, Vector2 size, float angle, ContactFilter2D contactFilter, List<Collider2D> results)
        {
            Vector3 center = new(point.x, point.y, 0), half = new(size.x / 2, size.y / 2, 1000);
            results.Clear();
            results.AddRange(Scene.Components.OfType<BoxCollider2D>()
                .Where(collider => collider.enabled && (contactFilter.useTriggers || !collider.isTrigger))
                .Where(collider => Physics.Overlaps(collider, contactFilter.layerMask, center, half, Quaternion.AngleAxis(angle, Vector3.forward))));
            bool Touches(Vector3 tile) => Math.Abs(tile.x - point.x) < half.x + 0.5f && Math.Abs(tile.y - point.y) < half.y + 0.5f;
            results.AddRange(Scene.Components.OfType<Tilemaps.TilemapCollider2D>().Where(collider => collider.Centers.Any(Touches)));
            return results.Count;
        }
    }
}

#if MOONNAVKIT_PHYSICS
using System;
using System.Collections.Generic;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>
    /// A map of the 3D colliders on this transform's XZ plane. For a flat level, put the object on the floor. For hills,
    /// ramps and cliffs, set <see cref="Relief"/>, and agents stand on the ground that it finds.
    /// </summary>
    [AddComponentMenu("MoonNavKit/Nav Collider Map 3D"), DisallowMultipleComponent]
    public sealed class NavColliderMap3D : NavColliderMap
    {
        [Tooltip("Colliders that reach no higher above the ground are walked on. In world units.")]
        [SerializeField, Min(0)] private float stepHeight = 0.25f;

        [Tooltip("Agents pass under colliders that start higher above the ground. In world units.")]
        [SerializeField, Min(0)] private float headHeight = 2;

        [Tooltip("How far above and below this object the ground may lie, in world units. At 0 the ground is flat.")]
        [SerializeField, Min(0)] private float relief;

        [Tooltip("With relief, the steepest ground that can be walked, in degrees.")]
        [SerializeField, Range(0, 89)] private float maxSlope = 45;

        [Tooltip("With relief, the highest ledge that agents drop from, though they cannot climb it.")]
        [SerializeField, Min(0)] private float maxDrop;

        [NonSerialized] private Collider[] hits = new Collider[16];
        [NonSerialized] private RaycastHit[] rayHits = new RaycastHit[16];
        [NonSerialized] private bool hasBaked;
        private Vector3? overpass;

        /// <summary>Colliders that reach no higher above the ground are walked on. In world units.</summary>
        public float StepHeight { get => stepHeight; set => Change(ref stepHeight, value); }

        /// <summary>Agents pass under colliders that start higher above the ground. In world units.</summary>
        public float HeadHeight { get => headHeight; set => Change(ref headHeight, value); }

        /// <summary>How far above and below this object the ground may lie, in world units. At 0 the ground is flat.</summary>
        public float Relief { get => relief; set => Change(ref relief, value); }

        /// <summary>With relief, the steepest ground that can be walked, in degrees.</summary>
        public float MaxSlope { get => maxSlope; set => Change(ref maxSlope, value); }

        /// <summary>With relief, the highest ledge that agents drop from, though they cannot climb it.</summary>
        public float MaxDrop { get => maxDrop; set => Change(ref maxDrop, value); }

        private protected override Vector3 LengthAxis => Vector3.forward;

        private protected override string AdviceForAllWalls => relief > 0
            ? "The ground needs a collider on one of its Wall Layers, within Relief of the object."
            : "Put the object on top of the floor, raise its Step Height, or leave the floor out of Wall Layers.";

        private protected override void PrepareToRead()
        {
            if (!(stepHeight < headHeight))
            {
                throw new InvalidOperationException($"'{name}' has a Step Height of {stepHeight}, which must be less than its Head Height of {headHeight}.");
            }
            Physics.SyncTransforms();
        }

        private protected override void Write(NavLayout target, NavRect area, Span<ushort> found)
        {
            if (relief == 0)
            {
                target.Heights = hasBaked ? null : target.Heights;
                hasBaked = false;
                base.Write(target, area, found);
                return;
            }
            if (!(maxSlope is >= 0 and < 90))
            {
                throw new InvalidOperationException($"'{name}' has a Max Slope of {maxSlope}, which must be from 0 to under 90 degrees.");
            }
            PrepareToRead();
            NavPlane plane = target.Plane;
            float cell = plane.CellSize;
            Vector3 up = target.Up;
            var bake = new Bake
            {
                Cast = (at, from, to) => from + Math.Sign(to - from) * Cast(plane.ToWorld(at, 0) + up * (from * cell), up * Math.Sign(to - from), Math.Abs(to - from) * cell) / cell,
                Overlaps = (at, side, bottom, top) => Overlaps(plane, plane.ToWorld(at, 0), side, bottom * cell, top * cell),
            };
            float slope = (float)Math.Tan(maxSlope * Math.PI / 180);
            NavCell under = bake.Run(target, area, relief / cell, headHeight / cell, NavGrid.HeightOptions(slope, stepHeight / cell, maxDrop / cell));
            (overpass, hasBaked) = (under.X < 0 ? null : plane.ToWorld(under.X + 0.5f, under.Y + 0.5f), true);
            target.Grid.ReadWeights(area, found);
        }

        private protected override IEnumerable<string> FindMistakes(bool isAllWalls, bool isAllPlain) => hasBaked && overpass.HasValue
            ? new[] { $"has two floors at {overpass}. Agents walk only on the lower. Narrow its Relief to one, or use a map for each." }
            : base.FindMistakes(isAllWalls, isAllPlain && !hasBaked);

        private protected override bool Overlaps(in NavPlane plane, Vector3 center, float share) => Overlaps(plane, center, share, stepHeight, headHeight);

        /// <summary>The distance to the nearest hit, or NaN.</summary>
        private float Cast(Vector3 from, Vector3 direction, float length)
        {
            int count;
            while ((count = Physics.RaycastNonAlloc(from, direction, rayHits, length, WallLayers, QueryTriggerInteraction.Ignore)) == rayHits.Length)
            {
                rayHits = new RaycastHit[2 * count];
            }
            float nearest = float.NaN;
            for (int i = 0; i < count; i++)
            {
                nearest = !(rayHits[i].distance >= nearest) && IsWall(rayHits[i].collider) ? rayHits[i].distance : nearest;
            }
            return nearest;
        }

        private bool Overlaps(in NavPlane plane, Vector3 center, float share, float bottom, float top)
        {
            Vector3 middle = center + transform.up * ((bottom + top) / 2);
            Vector3 halfSize = new Vector3(plane.XAxis.magnitude * share, top - bottom, plane.YAxis.magnitude * share) / 2;
            int count;
            while ((count = Physics.OverlapBoxNonAlloc(middle, halfSize, hits, transform.rotation, WallLayers, QueryTriggerInteraction.Ignore)) == hits.Length)
            {
                hits = new Collider[2 * count];
            }
            return Array.FindIndex(hits, 0, count, static hit => IsWall(hit)) >= 0;
        }
    }
}
#endif

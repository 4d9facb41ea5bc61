#if UNITY_5_3_OR_NEWER
using System;
using MoonNavKit.Native;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>
    /// Blocks or weights the cells under a box or an ellipse on this transform. They are restored when it moves or is
    /// disabled. They show in <see cref="NavMap.WalkedGrid"/>, and colliders on and under it are not read into the map.
    /// </summary>
    [AddComponentMenu("MoonNavKit/Nav Obstacle")]
    public sealed class NavObstacle : MonoBehaviour
    {
        internal const int MostCorners = 16;

        [Tooltip("If empty, the map on or above this object, or else any in the scene.")]
        [SerializeField] private NavMap map;

        [SerializeField] private Vector3 center;

        [Tooltip("In this transform's space. The axis that points most nearly out of the map is ignored.")]
        [SerializeField] private Vector3 size = Vector3.one;

        [Tooltip("The ellipse that fits the box, and not the box itself.")]
        [SerializeField] private bool isRound;

        [Tooltip("0 blocks the cells. On plain ground, any other is what they weigh.")]
        [SerializeField, Range(0, ushort.MaxValue)] private int weight;

        private ObstacleLayer joined;

        /// <summary>If unset, the map on or above this object, or else any in the scene.</summary>
        public NavMap Map
        {
            get => map = Finder.Nearest(map, this);
            set
            {
                OnDisable();
                map = value;
                OnEnable();
            }
        }

        /// <summary>The middle of its box, in this transform's space.</summary>
        public Vector3 Center { get => center; set => center = value; }

        /// <summary>In this transform's space. The axis that points most nearly out of the map is ignored.</summary>
        public Vector3 Size { get => size; set => size = value; }

        /// <summary>The ellipse that fits the box, and not the box itself.</summary>
        public bool IsRound { get => isRound; set => isRound = value; }

        /// <summary>0 blocks the cells. On plain ground, any other is what they weigh. Of two that overlap, one that blocks wins, and then the heavier.</summary>
        public int Weight
        {
            get => weight;
            set => weight = value is >= 0 and <= ushort.MaxValue ? value : throw new ArgumentOutOfRangeException(nameof(value), value, "It must be from 0 to 65,535.");
        }

        /// <summary>Gives its corners in cells, and their number.</summary>
        internal int Outline(in NavPlane plane, Span<mnk_position> corners)
        {
            Vector3 first = transform.TransformVector(Vector3.right * size.x), second = transform.TransformVector(Vector3.up * size.y);
            Vector3 third = transform.TransformVector(Vector3.forward * size.z), middle = transform.TransformPoint(center);
            float withoutFirst = AreaOn(plane, second, third), withoutSecond = AreaOn(plane, first, third);
            if (Math.Max(withoutFirst, withoutSecond) > AreaOn(plane, first, second))
            {
                (first, second) = (withoutFirst > withoutSecond ? second : first, third);
            }
            // The middles of its sides touch the ellipse.
            int count = isRound ? MostCorners : 4;
            for (int i = 0; i < count; i++)
            {
                double angle = (2 * i + 1) * Math.PI / count, reach = 0.5 / Math.Cos(Math.PI / count);
                corners[i] = Interop.Widen(plane.ToGrid(middle + first * (float)(reach * Math.Cos(angle)) + second * (float)(reach * Math.Sin(angle))));
            }
            return count;
        }

        private static float AreaOn(in NavPlane plane, Vector3 one, Vector3 other) => Math.Abs(Vector3.Dot(Vector3.Cross(one, other), plane.Normal));

        // While a scene loads, its map may not be there yet.
        private void OnEnable()
        {
            if (joined == null && isActiveAndEnabled && Map != null)
            {
                (joined = map.Obstacles).Add(this);
            }
        }

        private void Start()
        {
            OnEnable();
            if (joined == null)
            {
                Log.Warn($"The obstacle '{name}' has no map. Add a NavTilemap, NavColliderMap2D or NavColliderMap3D to the scene.", this);
            }
        }

        private void OnDisable()
        {
            joined?.Remove(this);
            joined = null;
        }
    }
}
#endif

#if UNITY_5_3_OR_NEWER
using System;
using UnityEngine;
using UnityEngine.Events;

namespace MoonNavKit
{
    /// <summary>
    /// Has a <see cref="NavCrowd"/> move this transform. It stands on the ground if the map has heights, and
    /// otherwise keeps its height. Its rotation is left alone. Set the transform's position to put it somewhere else.
    /// </summary>
    [AddComponentMenu("MoonNavKit/Nav Agent"), DisallowMultipleComponent]
    public sealed class NavAgent : MonoBehaviour
    {
        [Tooltip("If empty, the crowd on or above this object, or else any in the scene.")]
        [SerializeField] private NavCrowd crowd;

        [Tooltip("In world units. It is led only through gaps that it fits.")]
        [SerializeField, Min(0.001f)] private float radius = 0.25f;

        [Tooltip("In world units a second.")]
        [SerializeField, Min(0)] private float speed = 3.5f;

        [Tooltip("The heavier of two agents gives less ground.")]
        [SerializeField, Min(0.001f)] private float mass = 1;

        [Tooltip("One that stands makes way for its own team, and blocks the others.")]
        [SerializeField, Range(0, 31)] private int team;

        [Tooltip("How far above the ground the transform is, on a map that has heights.")]
        [SerializeField] private float heightOffset;

        [SerializeField] private UnityEvent onArrived = new();
        [SerializeField] private UnityEvent onLost = new();

        private CrowdMember member;
        private Vector3 lastPosition;

        /// <summary>If unset, the crowd on or above this object, or else any in the scene. Setting it ends any order.</summary>
        public NavCrowd Crowd
        {
            get => crowd = Finder.Nearest(crowd, this);
            set
            {
                member.Remove();
                crowd = value;
                JoinIfPossible();
            }
        }

        /// <summary>In world units. It is led only through gaps that it fits.</summary>
        public float Radius { get => radius; set => SetBody(value, speed, mass); }

        /// <summary>In world units a second.</summary>
        public float Speed { get => speed; set => SetBody(radius, value, mass); }

        /// <summary>The heavier of two agents gives less ground.</summary>
        public float Mass { get => mass; set => SetBody(radius, speed, value); }

        /// <summary>From 0 to 31. One that stands makes way for its own team, and blocks the others.</summary>
        public int Team
        {
            get => team;
            set
            {
                team = value is >= 0 and <= 31 ? value : throw new ArgumentOutOfRangeException(nameof(value), value, "It must be from 0 to 31.");
                OnValidate();
            }
        }

        /// <summary>How far above the ground the transform is, on a map that has heights.</summary>
        public float HeightOffset
        {
            get => heightOffset;
            set
            {
                heightOffset = value;
                OnValidate();
            }
        }

        /// <summary>Invoked when it is at its goal or the group round it, or has come within reach of its quarry.</summary>
        public UnityEvent OnArrived => onArrived;

        /// <summary>Invoked when it has no way to its goal, and is as near as it can get. It sets out again when a way opens.</summary>
        public UnityEvent OnLost => onLost;

        /// <summary>Its place in the crowd, which has its velocity and state. Disabling the component removes it.</summary>
        public CrowdMember Member => member.IsValid ? member : Join();

        /// <summary>Sends it to a world position, or as near as it can get. It may be called in every frame.</summary>
        public void MoveTo(Vector3 position) => Member.MoveTo(position);

        /// <summary>The same, which may be queued after its other orders.</summary>
        public void MoveTo(Vector3 position, NavCommandOptions options) => Member.MoveTo(position, options);

        /// <summary>Has it close on another until the gap between them is at most <paramref name="reach"/>, and again whenever that grows.</summary>
        public void Chase(NavAgent quarry, float reach = 0, NavCommandOptions options = default) =>
            Member.Chase(Interop.NotNull(quarry, nameof(quarry)).Member, reach, options);

        /// <summary>Has it stand where no other can move it.</summary>
        public void Hold() => Member.Hold();

        /// <summary>Ends its orders. It then stands, and makes way for others.</summary>
        public void Stop() => Member.Stop();

        internal void ReadTransform()
        {
            if (!transform.position.Equals(lastPosition))
            {
                member.Position = transform.position;
            }
        }

        internal void WriteTransform()
        {
            transform.position = member.Position;
            // Under a parent, it comes back rounded.
            lastPosition = transform.position;
        }

        /// <summary>Becomes an agent of a save, or with the default starts afresh.</summary>
        internal void Resume(CrowdMember saved)
        {
            member = saved;
            if (!saved.IsValid)
            {
                Join();
                return;
            }
            (radius, speed, mass, team, heightOffset) = (saved.Radius, saved.Speed, saved.Mass, saved.Team, saved.HeightOffset);
            WriteTransform();
        }

        private CrowdMember Join()
        {
            if (!enabled || !gameObject.activeInHierarchy)
            {
                throw new InvalidOperationException($"The agent '{name}' is disabled, so it is in no crowd.");
            }
            if (Crowd == null)
            {
                throw new InvalidOperationException($"The agent '{name}' has no crowd. Add a NavCrowd to the scene.");
            }
            lastPosition = transform.position;
            member = crowd.Add(lastPosition, radius, speed);
            member.Body.Component = this;
            OnValidate();
            return member;
        }

        // While a scene loads, the crowd or its map may not be there yet. Start then says what is missing.
        private void JoinIfPossible()
        {
            if (!member.IsValid && isActiveAndEnabled && Crowd != null && crowd.Map != null)
            {
                Join();
            }
        }

        private void SetBody(float newRadius, float newSpeed, float newMass)
        {
            if (member.IsValid)
            {
                member.SetBody(newRadius, newSpeed, newMass);
            }
            (radius, speed, mass) = (newRadius, newSpeed, newMass);
        }

        private void OnEnable() => JoinIfPossible();

        private void Start() => _ = Member;

        private void OnValidate()
        {
            if (member.IsValid)
            {
                member.SetBody(radius, speed, mass);
                (member.Team, member.HeightOffset) = (team, heightOffset);
            }
        }

        private void OnDisable() => member.Remove();
    }
}
#endif

#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>
    /// Moves agents over a <see cref="NavMap"/>, and round each other and walls. They are <see cref="NavAgent"/>
    /// components, or <see cref="CrowdMember"/>s with no object. It steps after other scripts' <c>Update</c>.
    /// </summary>
    [AddComponentMenu("MoonNavKit/Nav Crowd"), DisallowMultipleComponent, DefaultExecutionOrder(100)]
    public sealed class NavCrowd : MonoBehaviour
    {
        // A long frame takes longer to simulate, which would make the next one longer still.
        private const float LongestFrame = 0.1f;

        [Tooltip("If empty, the map on or above this object, or else any in the scene.")]
        [SerializeField] private NavMap map;

        [Tooltip("How far from a goal that it cannot reach an agent may stop, in world units.")]
        [SerializeField, Min(0)] private float goalTolerance = 4;

        private readonly Queue<CrowdMember> arrivals = new();
        private CrowdRoster roster;

        /// <summary>Raised once for each order, when the agent is at its goal or as near as it can get.</summary>
        public event Action<CrowdMember> Arrived;

        /// <summary>If unset, the map on or above this object, or else any in the scene. Agents keep their places and orders on a new one.</summary>
        public NavMap Map
        {
            get => map = Finder.Nearest(map, this);
            set => map = value;
        }

        /// <summary>How far from a goal that it cannot reach an agent may stop, in world units. It applies to later orders.</summary>
        public float GoalTolerance
        {
            get => goalTolerance;
            set => goalTolerance = value >= 0 ? value : throw new ArgumentOutOfRangeException(nameof(value), value, "It must be 0 or more.");
        }

        /// <summary>The number of agents, with objects and without.</summary>
        public int Count => roster?.Count ?? 0;

        /// <summary>Null until the crowd is first used.</summary>
        internal CrowdRoster RosterAsItStands => roster;

        internal CrowdRoster Roster => RosterOn(RequiredMap.Layout);

        private NavMap RequiredMap => Map != null
            ? map
            : throw new InvalidOperationException($"The crowd '{name}' has no map. Add a NavTilemap, NavColliderMap2D or NavColliderMap3D to the scene.");

        /// <summary>Adds an agent that has no object. A <see cref="NavCrowdRenderer"/> can draw it.</summary>
        public CrowdMember Add(Vector3 position, float radius, float speed) => MemberAt(Roster.Add(position, radius, speed));

        /// <summary>Sends every agent to a position, or as near as each can get.</summary>
        public void MoveTo(Vector3 position)
        {
            CrowdRoster all = Roster;
            all.Send(0, all.Extent, position, goalTolerance);
        }

        /// <summary>Replaces the list's contents with every agent.</summary>
        public void GetMembers(List<CrowdMember> members)
        {
            Interop.NotNull(members, nameof(members)).Clear();
            for (int i = 0; i < roster?.Extent; i++)
            {
                if (!roster.RecordAt(i).IsVacant)
                {
                    members.Add(MemberAt(i));
                }
            }
        }

        /// <summary>Moves the crowd on. To choose when, such as in <c>FixedUpdate</c>, disable the component and call this.</summary>
        public void Step(float seconds)
        {
            RosterOn(RequiredMap.Refresh());
            for (int i = 0; i < roster.Extent; i++)
            {
                roster.RecordAt(i).Component?.ReadTransform();
            }
            roster.Step(seconds);
            for (int i = 0; i < roster.Extent; i++)
            {
                ref CrowdRoster.Record record = ref roster.RecordAt(i);
                record.Component?.WriteTransform();
                if (record.AwaitsArrival && roster.AgentAt(i).State == CrowdAgentState.Arrived)
                {
                    record.AwaitsArrival = false;
                    arrivals.Enqueue(MemberAt(i));
                }
            }
            if (LostAgents.Describe(roster) is string warning)
            {
                Log.Warn($"In the crowd '{name}', {warning}", this);
            }
            AnnounceArrivals();
        }

        private CrowdMember MemberAt(int index) => new(this, roster, index);

        private CrowdRoster RosterOn(NavLayout layout)
        {
            roster ??= new CrowdRoster(layout);
            roster.Follow(layout);
            return roster;
        }

        // A listener may remove any agent, or give it a new order.
        private void AnnounceArrivals()
        {
            while (arrivals.TryDequeue(out CrowdMember member))
            {
                if (member.IsValid && !member.Record.AwaitsArrival)
                {
                    NavAgent component = member.Record.Component;
                    Arrived?.Invoke(member);
                    component?.OnArrived.Invoke();
                }
            }
        }

        private void Update() => Step(Math.Min(Time.deltaTime, LongestFrame));

        private void OnDestroy() => roster?.Dispose();
    }
}
#endif

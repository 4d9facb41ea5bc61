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

        [Tooltip("An agent whose goal is blocked, as by a building, has arrived if it gets this near. In world units.")]
        [SerializeField, Min(0)] private float goalTolerance = 4;

        private readonly List<NavEvent> events = new();
        private readonly Queue<NavEvent> untold = new();
        [NonSerialized] private NavUnit[] group = Array.Empty<NavUnit>();
        private CrowdWorld world;

        /// <summary>Raised when an agent is at its goal or the group round it, or has come within reach of its quarry.</summary>
        public event Action<CrowdMember> Arrived;

        /// <summary>Raised when an agent has no way to its goal, and is as near as it can get. With no listener, the Console says why.</summary>
        public event Action<CrowdMember> Lost;

        /// <summary>Raised with a link's far end, for you to put the agent there when its ride is over. With no listener, it goes at once.</summary>
        public event Action<CrowdMember, Vector3> ReachedLink;

        /// <summary>If unset, the map on or above this object, or else any in the scene. Agents keep their places and orders on a new one.</summary>
        public NavMap Map
        {
            get => map = Finder.Nearest(map, this);
            set => map = value;
        }

        /// <summary>An agent whose goal is blocked, as by a building, has arrived if it gets this near. It applies to later orders.</summary>
        public float GoalTolerance
        {
            get => goalTolerance;
            set => goalTolerance = value >= 0 ? value : throw new ArgumentOutOfRangeException(nameof(value), value, "It must be 0 or more.");
        }

        /// <summary>The number of agents, with objects and without.</summary>
        public int Count => world?.Simulation.Count ?? 0;

        /// <summary>Null until the crowd is first used.</summary>
        internal CrowdWorld WorldAsItStands => world;

        internal CrowdWorld World => WorldOn(RequiredMap.Layout);

        private NavMap RequiredMap => Map != null
            ? map
            : throw new InvalidOperationException($"The crowd '{name}' has no map. Add a NavTilemap, NavColliderMap2D or NavColliderMap3D to the scene.");

        /// <summary>Adds an agent that has no object. A <see cref="NavCrowdRenderer"/> can draw it.</summary>
        public CrowdMember Add(Vector3 position, float radius, float speed) => MemberOf(World.Add(position, radius, speed));

        /// <summary>The member that has this id, which is not valid if there is none.</summary>
        public CrowdMember MemberOf(NavUnit unit) => new(this, world, unit);

        /// <summary>Sends every agent to a position, or as near as each can get.</summary>
        public void MoveTo(Vector3 position) => World.MoveTo(world.Units, position, goalTolerance, default);

        /// <summary>Sends a group, which fills the ground round the position or keeps its formation. Those that are gone are passed over.</summary>
        public void MoveTo(IReadOnlyList<CrowdMember> members, Vector3 position, NavCommandOptions options = default) =>
            World.MoveTo(UnitsOf(members), position, goalTolerance, options);

        /// <summary>Has a group close on an agent until the gap is at most <paramref name="reach"/>, and spread round it.</summary>
        public void Chase(IReadOnlyList<CrowdMember> members, CrowdMember quarry, float reach = 0, NavCommandOptions options = default) =>
            World.Simulation.Command(NavCommand.Chase(quarry.UnitIn(world), reach / world.Plane.CellSize), UnitsOf(members), options);

        /// <summary>Replaces the list's contents with every agent.</summary>
        public void GetMembers(List<CrowdMember> members)
        {
            Interop.NotNull(members, nameof(members)).Clear();
            for (int i = 0; i < world?.Extent; i++)
            {
                if (world.Units[i] != default)
                {
                    members.Add(MemberOf(world.Units[i]));
                }
            }
        }

        /// <summary>Replaces the list's contents with the agents near a position. <paramref name="teams"/> has a bit for each team that counts.</summary>
        public void FindInCircle(Vector3 center, float radius, List<CrowdMember> members, int teams = -1)
        {
            Interop.NotNull(members, nameof(members)).Clear();
            foreach (NavUnit unit in World.FindInCircle(center, radius, teams))
            {
                members.Add(MemberOf(unit));
            }
        }

        /// <summary>The same for those in a box.</summary>
        public void FindInBox(Bounds box, List<CrowdMember> members, int teams = -1)
        {
            Interop.NotNull(members, nameof(members)).Clear();
            foreach (NavUnit unit in World.FindInCircle(box.center, box.extents.magnitude, teams))
            {
                if (box.Contains(world.PositionOf(unit.Index)))
                {
                    members.Add(MemberOf(unit));
                }
            }
        }

        /// <summary>The nearest agent but <paramref name="except"/>, which is not valid if none is within the radius.</summary>
        public CrowdMember FindNearest(Vector3 position, float radius = float.PositiveInfinity, int teams = -1, CrowdMember except = default) =>
            MemberOf(World.FindNearest(position, radius, teams, except.Unit));

        /// <summary>Everyone's place, body and orders. A <see cref="NavAgent"/> is saved by its object's path, so give those names that last.</summary>
        public byte[] Save() => CrowdSave.Write(WorldOn(RequiredMap.Refresh()));

        /// <summary>
        /// Goes back to a save, on a map of the same size. Make the agents' objects first: each gets its place and orders again.
        /// A saved one that is missing is left out with a warning, and a new one is idle. After an exception, nothing has changed.
        /// </summary>
        public void Load(byte[] saved)
        {
            (List<NavAgent> unsaved, List<string> missing) = CrowdSave.Read(WorldOn(RequiredMap.Refresh()), Interop.NotNull(saved, nameof(saved)));
            untold.Clear();
            for (int i = 0; i < world.Extent; i++)
            {
                world.BodyAt(i).Component?.Resume(MemberOf(world.Units[i]));
            }
            unsaved.ForEach(component => component.Resume(default));
            missing.ForEach(path => Log.Warn($"In the crowd '{name}', the saved agent '{path}' is not in the scene.", this));
        }

        /// <summary>Moves the crowd on. To choose when, such as in <c>FixedUpdate</c>, disable the component and call this.</summary>
        public void Step(float seconds)
        {
            NavGrid grid = RequiredMap.WalkedGrid;
            WorldOn(map.Layout);
            for (int i = 0; i < world.Extent; i++)
            {
                world.BodyAt(i).Component?.ReadTransform();
            }
            world.Step(grid, seconds);
            for (int i = 0; i < world.Extent; i++)
            {
                world.BodyAt(i).Component?.WriteTransform();
            }
            world.Simulation.GetEvents(events);
            foreach (NavEvent happening in events)
            {
                untold.Enqueue(happening);
            }
            WarnOfTheLost();
            Announce();
        }

        private CrowdWorld WorldOn(NavLayout layout)
        {
            world ??= new CrowdWorld(layout);
            world.Follow(layout);
            return world;
        }

        private Span<NavUnit> UnitsOf(IReadOnlyList<CrowdMember> members)
        {
            Array.Resize(ref group, Math.Max(group.Length, Interop.NotNull(members, nameof(members)).Count));
            for (int i = 0; i < members.Count; i++)
            {
                group[i] = members[i].UnitIn(world);
            }
            return group.AsSpan(0, members.Count);
        }

        private void WarnOfTheLost()
        {
            int count = 0, last = 0;
            foreach (NavEvent happening in events)
            {
                (count, last) = happening.Kind == NavEventKind.CutOff ? (count + 1, happening.Unit.Index) : (count, last);
            }
            if (count > 0 && Lost == null)
            {
                Log.Warn($"In the crowd '{name}', {LostAgents.Describe(world, last, count - 1)}", this);
            }
        }

        // A listener may remove any agent, or step the crowd again.
        private void Announce()
        {
            while (untold.TryDequeue(out NavEvent happening))
            {
                CrowdMember member = MemberOf(happening.Unit);
                if (!member.IsValid)
                {
                    continue;
                }
                NavAgent component = member.Agent;
                switch (happening.Kind)
                {
                    case NavEventKind.Arrived or NavEventKind.InRange:
                        Arrived?.Invoke(member);
                        component?.OnArrived.Invoke();
                        break;
                    case NavEventKind.CutOff:
                        Lost?.Invoke(member);
                        component?.OnLost.Invoke();
                        break;
                    case NavEventKind.AtLink when ReachedLink != null:
                        ReachedLink(member, map.GridToWorld(happening.Position));
                        break;
                    case NavEventKind.AtLink:
                        member.Position = world.Plane.ToWorld(happening.Position, member.Body.Height);
                        break;
                }
            }
        }

        private void Update() => Step(Math.Min(Time.deltaTime, LongestFrame));

        // With domain and scene reload off, this same object is used in the next Play.
        private void OnDestroy()
        {
            world?.Dispose();
            (world, Arrived, Lost, ReachedLink) = (null, null, null, null);
            untold.Clear();
        }
    }
}
#endif

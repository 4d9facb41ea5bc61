using MoonNavKit.Native;
using static MoonNavKit.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace MoonNavKit
{
    /// <summary>What an agent is told to do.</summary>
    public enum CrowdOrder
    {
        /// <summary>Go to a goal of its field.</summary>
        Follow = (int)MNK_ORDER_FOLLOW,
        /// <summary>Try to move at a velocity. At zero it is idle, and makes way.</summary>
        Drive = (int)MNK_ORDER_DRIVE,
        /// <summary>Stand. It is moved only out of a wall.</summary>
        Hold = (int)MNK_ORDER_HOLD,
        /// <summary>An unused slot, which is neither checked nor written.</summary>
        Absent = (int)MNK_ORDER_ABSENT,
    }

    /// <summary>How an agent is faring.</summary>
    public enum CrowdAgentState
    {
        /// <summary>It is on its way, though it may be held up; or it is on the grid and follows no field.</summary>
        Moving = (int)MNK_AGENT_MOVING,
        /// <summary>It is at a goal, or as near as the group round it allows.</summary>
        Arrived = (int)MNK_AGENT_ARRIVED,
        /// <summary>It is off the grid, or has found no way into its field.</summary>
        NoRoute = (int)MNK_AGENT_NO_ROUTE,
        /// <summary>Its field is not ready. It is idle meanwhile.</summary>
        Pending = (int)MNK_AGENT_PENDING,
        /// <summary>Its next step is a link, along which the game moves it.</summary>
        AtLink = (int)MNK_AGENT_AT_LINK,
    }

    /// <summary>
    /// A round body in a crowd, in the units of the grid's frame. On the XZ plane, its y is the world's z.
    /// The indexer of a list or a <c>NativeArray</c> gives a copy, so give orders through an array or a span.
    /// </summary>
    public unsafe struct CrowdAgent
    {
        private mnk_agent agent;

        /// <summary>An idle agent of mass 1.</summary>
        public CrowdAgent(Vector2 position, float radius, float speed)
        {
            agent = new mnk_agent { radius = radius, speed = speed, mass = 1, order = MNK_ORDER_DRIVE };
            Position = position;
        }

        /// <summary>An unused slot.</summary>
        public static CrowdAgent Absent => new() { agent = { order = MNK_ORDER_ABSENT } };

        /// <summary>Its centre. A step reads and writes it.</summary>
        public Vector2 Position
        {
            readonly get => new(agent.x, agent.y);
            set => Split(value, out agent.x, out agent.y);
        }

        /// <summary>In units a second. A step reads and writes it.</summary>
        public Vector2 Velocity
        {
            readonly get => new(agent.velocity_x, agent.velocity_y);
            set => Split(value, out agent.velocity_x, out agent.velocity_y);
        }

        /// <summary>Above 0, and at most 8 cells.</summary>
        public float Radius { readonly get => agent.radius; set => agent.radius = value; }

        /// <summary>The most that it moves in a second.</summary>
        public float Speed { readonly get => agent.speed; set => agent.speed = value; }

        /// <summary>The heavier of two bodies gives less ground. 0 means 1.</summary>
        public float Mass { readonly get => agent.mass; set => agent.mass = value; }

        /// <summary>What it was last told to do.</summary>
        public readonly CrowdOrder Order => (CrowdOrder)agent.order;

        /// <summary>What was last given to <see cref="Follow"/>.</summary>
        public readonly int FieldIndex => (int)agent.field;

        /// <summary>What was last given to <see cref="Drive"/>.</summary>
        public readonly Vector2 DriveVelocity => new(agent.drive_x, agent.drive_y);

        /// <summary>How it fared in its last step.</summary>
        public readonly CrowdAgentState State => (CrowdAgentState)agent.state;

        /// <summary>For about how long it has been trying to move and getting nowhere.</summary>
        public readonly float HeldUpSeconds => Describe().held_up_seconds;

        /// <summary>Whether it began its last step in a wall, too near one, cut off or beyond its field's cost limit.</summary>
        public readonly bool IsOutsideField => Describe().is_outside_field != 0;

        /// <summary>Its centre on the XZ plane, at this height.</summary>
        public readonly Vector3 PositionXZ(float height = 0) => new(agent.x, height, agent.y);

        /// <summary>Sends it to a goal of the field with this index among those of the step.</summary>
        public void Follow(int fieldIndex)
        {
            Begin(MNK_ORDER_FOLLOW);
            agent.field = (uint)fieldIndex;
        }

        /// <summary>Has it try for a velocity. It may be called in every tick.</summary>
        public void Drive(Vector2 velocity)
        {
            if (agent.order != MNK_ORDER_DRIVE)
            {
                Begin(MNK_ORDER_DRIVE);
            }
            Split(velocity, out agent.drive_x, out agent.drive_y);
        }

        /// <summary>Has it stand where no other agent can move it.</summary>
        public void Hold() => Begin(MNK_ORDER_HOLD);

        private static void Split(Vector2 vector, out float x, out float y)
        {
            x = ((float*)&vector)[0];
            y = ((float*)&vector)[1];
        }

        private void Begin(uint order)
        {
            agent.order = order;
            agent.state = MNK_AGENT_MOVING;
            agent.memory[0] = agent.memory[1] = agent.memory[2] = agent.memory[3] = 0;
        }

        private readonly mnk_agent_info Describe()
        {
            mnk_agent copy = agent;
            var info = new mnk_agent_info { struct_size = (uint)sizeof(mnk_agent_info) };
            _ = mnk_agent_get_info(&copy, &info);
            return info;
        }
    }
}

#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>
    /// The simulation of a <see cref="NavCrowd"/>. It runs in cells, so that agents ride on a map that moves, and
    /// this converts to and from the world. Its arrays are by <see cref="NavUnit.Index"/>.
    /// </summary>
    internal sealed class CrowdWorld : IDisposable
    {
        // The library's limits, in cells.
        private const float WidestRadius = 8, HighestSpeed = 1000;

        private readonly List<NavUnit> found = new();
        private NavUnit[] units = Array.Empty<NavUnit>();
        private Body[] bodies = Array.Empty<Body>();
        private NavUnitInfo[] infos = Array.Empty<NavUnitInfo>();
        private Vector2[] places = Array.Empty<Vector2>();
        private float[] grounds = Array.Empty<float>();
        private float cellSize; // That by which the agents' radii and speeds were last divided.

        public CrowdWorld(NavLayout layout)
        {
            (Layout, Plane) = (layout, layout.Plane);
            cellSize = Plane.CellSize;
            Simulation = new NavSimulation(layout.Grid, waitsAtLinks: true, allowsOffGrid: true);
            Simulation.UseJobs();
        }

        public NavSimulation Simulation { get; }

        public NavLayout Layout { get; private set; }

        public NavPlane Plane { get; private set; }

        /// <summary>With the default in the gaps.</summary>
        public Span<NavUnit> Units => units.AsSpan(0, Extent);

        public int Extent { get; private set; }

        public ref Body BodyAt(int index) => ref bodies[index];

        public ref readonly NavUnitInfo InfoAt(int index) => ref infos[index];

        public bool Holds(NavUnit unit) => unit != default && unit.Index < Extent && units[unit.Index] == unit;

        /// <summary>Catches up with a map that has moved, been scaled, or been laid out afresh.</summary>
        public void Follow(NavLayout latest)
        {
            Plane = latest.Plane;
            bool isLaidAfresh = latest != Layout;
            if (isLaidAfresh)
            {
                MoveOverTo(latest);
            }
            // A turn changes the size by a rounding error, which must not move a body to another field.
            if (isLaidAfresh || Math.Abs(Plane.CellSize / cellSize - 1) > 1e-4f)
            {
                cellSize = Plane.CellSize;
                ScaleBodies();
            }
        }

        public NavUnit Add(Vector3 position, float radius, float speed)
        {
            CheckBody(radius, speed, mass: 1);
            NavUnit unit = Simulation.Add(ToGrid(position), radius / cellSize, speed / cellSize);
            Enter(unit, new Body { Radius = radius, Speed = speed, Mass = 1, Height = Plane.HeightOf(position) });
            return unit;
        }

        public void Remove(NavUnit unit)
        {
            Simulation.Remove(unit);
            (units[unit.Index], bodies[unit.Index]) = (default, default);
        }

        /// <summary>Takes the units of a simulation that has just been loaded.</summary>
        public void Replace(List<(NavUnit Unit, Body Body)> saved)
        {
            Array.Clear(units, 0, units.Length);
            Array.Clear(bodies, 0, bodies.Length);
            saved.ForEach(entry => Enter(entry.Unit, entry.Body));
            ScaleBodies();
        }

        public Vector3 PositionOf(int index) => float.IsNaN(grounds[index])
            ? Plane.ToWorld(places[index], bodies[index].Height)
            : Plane.ToWorld(places[index]) + Layout.Up * (grounds[index] * Plane.CellSize + bodies[index].HeightOffset);

        public void SetPosition(NavUnit unit, Vector3 position)
        {
            Simulation.Teleport(unit, ToGrid(position));
            bodies[unit.Index].Height = Plane.HeightOf(position);
            Read(unit.Index, 1);
        }

        public void SetBody(NavUnit unit, float radius, float speed, float mass)
        {
            CheckBody(radius, speed, mass);
            (bodies[unit.Index].Radius, bodies[unit.Index].Speed, bodies[unit.Index].Mass) = (radius, speed, mass);
            Simulation.SetMass(unit, mass);
            ScaleBody(unit);
        }

        public void MoveTo(Span<NavUnit> group, Vector3 position, float tolerance, NavCommandOptions options)
        {
            Simulation.Command(NavCommand.MoveTo(ToGrid(position), tolerance: Math.Min(tolerance, 1e9f) / cellSize), group, options);
            foreach (NavUnit unit in group)
            {
                if (Holds(unit))
                {
                    bodies[unit.Index].Goal = position;
                }
            }
        }

        public void Step(NavGrid grid, float seconds)
        {
            if (!(seconds is >= 0 and <= 60))
            {
                throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "A step is from 0 to 60 seconds.");
            }
            Simulation.Step(grid, seconds);
            Read(0, Extent);
        }

        /// <summary>The units within a distance of a position, over the map. The list is good until the next call.</summary>
        public List<NavUnit> FindInCircle(Vector3 center, float radius, int teams)
        {
            Vector2 middle = ToGrid(center);
            Simulation.Find(NavQuery.Circle(middle, radius / Plane.LeastCellSize * 1.001, teams), found);
            int count = 0;
            for (int i = 0; i < found.Count; i++)
            {
                // Cells may be stretched.
                if (DistanceOver(found[i], middle) <= radius)
                {
                    found[count++] = found[i];
                }
            }
            found.RemoveRange(count, found.Count - count);
            return found;
        }

        public NavUnit FindNearest(Vector3 position, float radius, int teams, NavUnit except)
        {
            Vector2 middle = ToGrid(position);
            Simulation.Find(NavQuery.Nearest(middle, radius / Plane.LeastCellSize, teams, except), found);
            NavUnit nearest = default;
            foreach (NavUnit unit in found.Count == 0 ? found : FindInCircle(position, Math.Min(radius, DistanceOver(found[0], middle)), teams))
            {
                nearest = unit != except && (nearest == default || DistanceOver(unit, middle) < DistanceOver(nearest, middle)) ? unit : nearest;
            }
            return nearest;
        }

        public void Dispose()
        {
            Extent = 0;
            Simulation.Dispose();
        }

        private float DistanceOver(NavUnit unit, Vector2 point) => Plane.ToWorldVector(places[unit.Index] - point).magnitude;

        private void Enter(NavUnit unit, in Body body)
        {
            Extent = Math.Max(Extent, unit.Index + 1);
            if (Extent > units.Length)
            {
                Array.Resize(ref units, 2 * Extent);
                Array.Resize(ref bodies, 2 * Extent);
                Array.Resize(ref infos, 2 * Extent);
                Array.Resize(ref places, 2 * Extent);
                Array.Resize(ref grounds, 2 * Extent);
            }
            (units[unit.Index], bodies[unit.Index]) = (unit, body);
            Read(unit.Index, 1);
        }

        private void Read(int first, int count)
        {
            Simulation.Read(units.AsSpan(first, count), infos.AsSpan(first, count));
            for (int i = first; i < first + count; i++)
            {
                (places[i], grounds[i]) = (infos[i].Position, float.NaN);
            }
            if (Layout.Heights != null)
            {
                Layout.Grid.GetHeightsAt(Layout.Heights, places.AsSpan(first, count), grounds.AsSpan(first, count));
            }
        }

        private Vector2 ToGrid(Vector3 position)
        {
            Vector2 place = Plane.ToGrid(position);
            return place.magnitude < 1e9f && float.IsFinite(Plane.HeightOf(position))
                ? place
                : throw new ArgumentOutOfRangeException(nameof(position), position, "It must be finite, and within a billion cells of the map.");
        }

        private void CheckBody(float radius, float speed, float mass)
        {
            if (!(radius > 0 && radius <= WidestRadius * cellSize))
            {
                throw new ArgumentOutOfRangeException(nameof(radius), radius, $"It must be above 0, and at most 8 cells, which is {WidestRadius * cellSize} world units.");
            }
            if (!(speed >= 0 && speed <= HighestSpeed * cellSize))
            {
                throw new ArgumentOutOfRangeException(nameof(speed), speed, $"It must be from 0 to {HighestSpeed * cellSize} world units a second.");
            }
            if (!(mass > 0 && float.IsFinite(mass)))
            {
                throw new ArgumentOutOfRangeException(nameof(mass), mass, "It must be finite and above 0.");
            }
        }

        private void ScaleBodies()
        {
            foreach (NavUnit unit in Units)
            {
                if (unit != default)
                {
                    ScaleBody(unit);
                }
            }
        }

        // The limits matter only on a map that has since shrunk.
        private void ScaleBody(NavUnit unit)
        {
            Simulation.SetRadius(unit, Math.Min(bodies[unit.Index].Radius / cellSize, WidestRadius));
            Simulation.SetSpeed(unit, Math.Min(bodies[unit.Index].Speed / cellSize, HighestSpeed));
        }

        /// <summary>Keeps each member and its commands where they are in the world.</summary>
        private void MoveOverTo(NavLayout latest)
        {
            NavPlane before = Layout.Plane;
            Vector2 origin = Plane.ToGrid(before.Origin), axis = Plane.ToGrid(before.Origin + before.XAxis * 1000) - origin;
            float length = axis.magnitude;
            Simulation.MoveToGrid(latest.Grid, length > 1 ? new NavFrame(origin.x, origin.y, length / 1000, axis.x / length, axis.y / length) : null);
            Layout = latest;
            for (int i = 0; i < Extent; i++)
            {
                Vector3 position = before.ToWorld(places[i], bodies[i].Height);
                bodies[i].Height = Plane.HeightOf(position);
                Read(i, 1);
                // No frame can say that cells have changed their shape.
                if (units[i] != default && (Plane.ToGrid(position) - places[i]).magnitude > 0.05f)
                {
                    SetPosition(units[i], position);
                }
            }
        }

        /// <summary>What the world knows of a unit, in its own lengths.</summary>
        public struct Body
        {
            public float Radius, Speed, Mass, Height, HeightOffset;

            /// <summary>That of its last move, to explain a lost one.</summary>
            public Vector3 Goal;
            public NavAgent Component;
        }
    }
}
#endif

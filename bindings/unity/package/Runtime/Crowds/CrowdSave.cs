#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>
    /// A saved crowd: a version, a signature, the simulation's save, and then each agent's id, body and name.
    /// A change to that needs a new version, and a way to read the old.
    /// </summary>
    internal static class CrowdSave
    {
        private const int Version = 1, Signature = 'M' | 'N' << 8 | 'K' << 16 | 'U' << 24;

        public static byte[] Write(CrowdWorld world)
        {
            using var stream = new MemoryStream();
            using var writer = new BinaryWriter(stream);
            byte[] simulation = world.Simulation.Save();
            Array.ForEach(new[] { Version, Signature, simulation.Length }, writer.Write);
            writer.Write(simulation);
            foreach ((NavUnit unit, string name) in Names(world))
            {
                CrowdWorld.Body body = world.BodyAt(unit.Index);
                writer.Write(unit.Id);
                Array.ForEach(new[] { body.Radius, body.Speed, body.Mass, body.Height, body.HeightOffset }, writer.Write);
                writer.Write(name);
            }
            return stream.ToArray();
        }

        /// <summary>Gives the components that the save does not have, and the names of those that the scene does not.</summary>
        public static (List<NavAgent> Unsaved, List<string> Missing) Read(CrowdWorld world, byte[] bytes)
        {
            var saved = new List<(NavUnit Unit, CrowdWorld.Body Body)>();
            var missing = new Dictionary<NavUnit, string>();
            var components = Names(world).Where(entry => entry.Name != "").ToDictionary(entry => entry.Name, entry => world.BodyAt(entry.Unit.Index).Component);
            using var reader = new BinaryReader(new MemoryStream(bytes));
            byte[] simulation;
            try
            {
                (int version, int signature, int length) = (reader.ReadInt32(), reader.ReadInt32(), reader.ReadInt32());
                Require(signature == Signature, "These bytes are not a saved crowd.");
                Require(version == Version, $"The saved crowd is of version {version}, which needs a newer package.");
                simulation = reader.ReadBytes(Math.Clamp(length, 0, bytes.Length));
                while (reader.BaseStream.Position < bytes.Length)
                {
                    var unit = new NavUnit(reader.ReadUInt64());
                    var body = new CrowdWorld.Body { Radius = reader.ReadSingle(), Speed = reader.ReadSingle(), Mass = reader.ReadSingle(), Height = reader.ReadSingle(), HeightOffset = reader.ReadSingle() };
                    string name = reader.ReadString();
                    Require(body.Radius > 0 && body.Speed >= 0 && body.Mass > 0 && float.IsFinite(body.Radius + body.Speed + body.Mass + body.Height + body.HeightOffset));
                    if (name != "" && !components.Remove(name, out body.Component))
                    {
                        missing[unit] = name;
                    }
                    saved.Add((unit, body));
                }
            }
            catch (Exception error) when (error is IOException or FormatException)
            {
                throw new InvalidDataException("The saved crowd is cut short or damaged.", error);
            }
            Load(world.Simulation, simulation, saved.Select(entry => entry.Unit));
            world.Replace(saved);
            missing.Keys.ToList().ForEach(world.Remove);
            return (components.Values.ToList(), missing.Values.ToList());
        }

        private static void Load(NavSimulation simulation, byte[] saved, IEnumerable<NavUnit> expected)
        {
            byte[] before = simulation.Save();
            var units = new List<NavUnit>();
            simulation.Load(saved);
            simulation.Find(NavQuery.All(), units);
            if (!units.SequenceEqual(expected))
            {
                simulation.Load(before);
                Require(false);
            }
        }

        private static void Require(bool holds, string otherwise = "The saved crowd is cut short or damaged.")
        {
            if (!holds)
            {
                throw new InvalidDataException(otherwise);
            }
        }

        /// <summary>An agent with no object has an empty name. Those that share a name are told apart by their order.</summary>
        private static List<(NavUnit Unit, string Name)> Names(CrowdWorld world)
        {
            var names = new List<(NavUnit, string)>();
            var counts = new Dictionary<string, int>();
            foreach (NavUnit unit in world.Units.ToArray().Where(unit => unit != default))
            {
                NavAgent component = world.BodyAt(unit.Index).Component;
                string path = component is null ? "" : PathOf(component.transform);
                counts[path] = counts.GetValueOrDefault(path) + 1;
                names.Add((unit, component is null ? "" : $"{path} #{counts[path]}"));
            }
            return names;
        }

        private static string PathOf(Transform transform) => transform.parent == null ? transform.name : $"{PathOf(transform.parent)}/{transform.name}";
    }
}
#endif

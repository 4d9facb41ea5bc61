#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using MoonNavKit.Native;
using static MoonNavKit.Interop;
using static MoonNavKit.Native.NativeMethods;

namespace MoonNavKit
{
    /// <summary>A map's obstacles, and its grid with them on it.</summary>
    internal sealed unsafe class ObstacleLayer : IDisposable
    {
        private readonly Dictionary<NavObstacle, ulong> keys = new();
        private readonly NavHandle handle;
        private NavGrid level, walked;
        private ulong lastKey;

        public ObstacleLayer()
        {
            mnk_obstacles* created;
            Check(mnk_obstacles_new(&created));
            handle = new NavHandle(nameof(NavObstacle), created, static obstacles => mnk_obstacles_free((mnk_obstacles*)obstacles));
        }

        public void Add(NavObstacle obstacle) => keys.TryAdd(obstacle, ++lastKey);

        public void Remove(NavObstacle obstacle)
        {
            if (keys.Remove(obstacle, out ulong key))
            {
                using var self = new Lease<mnk_obstacles>(handle, writes: true);
                Check(mnk_obstacles_set(self.Pointer, key, null, 0, 0, 0));
            }
        }

        public NavGrid Apply(NavLayout layout)
        {
            if (level != layout.Grid)
            {
                walked?.Dispose();
                (level, walked) = (layout.Grid, layout.Grid.Copy());
            }
            using var self = new Lease<mnk_obstacles>(handle, writes: true);
            NavPlane plane = layout.Plane;
            mnk_position* corners = stackalloc mnk_position[NavObstacle.MostCorners];
            foreach (KeyValuePair<NavObstacle, ulong> entry in keys)
            {
                int count = entry.Key.Outline(plane, new Span<mnk_position>(corners, NavObstacle.MostCorners));
                Check(mnk_obstacles_set(self.Pointer, entry.Value, corners, (nuint)count, 0, (uint)entry.Key.Weight));
            }
            using var source = level.Read();
            using var view = walked.Write();
            Check(mnk_obstacles_apply(self.Pointer, source.Pointer, view.Pointer));
            return walked;
        }

        public void Dispose()
        {
            keys.Clear();
            walked?.Dispose();
            handle.Dispose();
        }
    }
}
#endif

#if MOONNAVKIT_PHYSICS
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using AOT;
using MoonNavKit.Native;
using UnityEngine;
using static MoonNavKit.Native.NativeMethods;

namespace MoonNavKit
{
    /// <summary>Hands the library's questions about a level to two delegates. All lengths are in cells.</summary>
    internal sealed unsafe class Bake
    {
        private static readonly CastCallback CastDelegate = OnCast;
        private static readonly OverlapCallback OverlapDelegate = OnOverlap;

        // No exception may cross the library, so it waits here.
        private ExceptionDispatchInfo failure;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate float CastCallback(double x, double y, float from, float to, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint OverlapCallback(double x, double y, double side, float bottom, float top, IntPtr user);

        public Func<Vector2, float, float, float> Cast { get; set; }

        public Func<Vector2, float, float, float, bool> Overlaps { get; set; }

        /// <summary>Gives a cell under an overpass, or (-1, -1).</summary>
        public NavCell Run(NavLayout layout, NavRect area, float relief, float headroom, mnk_height_options options)
        {
            float[] heights = layout.Heights ??= new float[layout.Grid.Width * layout.Grid.Height];
            using var grid = layout.Grid.Write();
            GCHandle self = GCHandle.Alloc(this);
            var level = new mnk_level
            {
                struct_size = (uint)sizeof(mnk_level),
                bottom = -relief,
                top = relief,
                headroom = headroom,
                cast = (void*)Marshal.GetFunctionPointerForDelegate(CastDelegate),
                overlaps = (void*)Marshal.GetFunctionPointerForDelegate(OverlapDelegate),
                user = (void*)GCHandle.ToIntPtr(self),
            };
            NavCell overpass;
            fixed (float* first = heights)
            {
                int status = mnk_grid_bake(grid.Pointer, (mnk_rect*)&area, &level, &options, first, (nuint)heights.Length, (mnk_point*)&overpass);
                self.Free();
                failure?.Throw();
                Interop.Check(status);
            }
            return overpass;
        }

        [MonoPInvokeCallback(typeof(CastCallback))]
        private static float OnCast(double x, double y, float from, float to, IntPtr user)
        {
            var bake = (Bake)GCHandle.FromIntPtr(user).Target;
            try
            {
                return bake.failure == null ? bake.Cast(new Vector2((float)x, (float)y), from, to) : float.NaN;
            }
            catch (Exception error)
            {
                bake.failure = ExceptionDispatchInfo.Capture(error);
                return float.NaN;
            }
        }

        [MonoPInvokeCallback(typeof(OverlapCallback))]
        private static uint OnOverlap(double x, double y, double side, float bottom, float top, IntPtr user)
        {
            var bake = (Bake)GCHandle.FromIntPtr(user).Target;
            try
            {
                return bake.failure == null && bake.Overlaps(new Vector2((float)x, (float)y), (float)side, bottom, top) ? 1u : 0;
            }
            catch (Exception error)
            {
                bake.failure = ExceptionDispatchInfo.Capture(error);
                return 0;
            }
        }
    }
}
#endif

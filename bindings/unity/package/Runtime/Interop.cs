using System;
using System.Buffers;
using System.Runtime.InteropServices;
using MoonNavKit.Native;
using static MoonNavKit.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace MoonNavKit
{
    /// <summary>The checks on either side of a native call.</summary>
    internal static unsafe class Interop
    {
        /// <summary>Passes an answer on, and throws an error.</summary>
        public static NavStatus Check(int status) => Check((NavStatus)status);

        public static NavStatus Check(NavStatus status) =>
            status >= 0 ? status : throw new NavException(status, Marshal.PtrToStringUTF8((IntPtr)mnk_last_error()));

        /// <summary>For a call that has no answer while its field is pending.</summary>
        public static void CheckReady(int status)
        {
            if (Check(status) == NavStatus.Pending)
            {
                throw new InvalidOperationException("The field has unfinished work. Step or repair it first.");
            }
        }

        /// <summary>A plain cast would turn a negative number into a huge one.</summary>
        public static uint Unsigned(int value, string name) =>
            value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(name, value, "It cannot be negative.");

        public static void RequireLength(int length, long needed, string name)
        {
            if (length != needed)
            {
                throw new ArgumentException($"{name} has {length} items, and needs {needed}.", name);
            }
        }

        /// <summary>Requires one item for each cell. The library refuses an area of negative size.</summary>
        public static void RequireRaster(int length, NavRect area, string name)
        {
            if (area.Width >= 0 && area.Height >= 0)
            {
                RequireLength(length, (long)area.Width * area.Height, name);
            }
        }

        public static void RequireBatch(int count, int outputs, string outputName, int statuses)
        {
            RequireLength(outputs, count, outputName);
            if (statuses != 0)
            {
                RequireLength(statuses, count, nameof(statuses));
            }
        }

        /// <summary>Debian's Mono cannot resolve a read-only span's indexer, nor the method that <c>fixed</c> calls on one.</summary>
        public static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        public static mnk_position Widen(Vector2 vector) => new() { x = ((float*)&vector)[0], y = ((float*)&vector)[1] };

        public static Vector2 Narrow(mnk_position position) => new((float)position.x, (float)position.y);

        /// <summary>A copy in doubles, in an array that the caller gives back to the shared pool.</summary>
        public static mnk_position[] RentWidened(ReadOnlySpan<Vector2> vectors)
        {
            mnk_position[] wide = ArrayPool<mnk_position>.Shared.Rent(vectors.Length);
            fixed (Vector2* first = &First(vectors))
            {
                for (int i = 0; i < vectors.Length; i++)
                {
                    wide[i] = Widen(first[i]);
                }
            }
            return wide;
        }

        public static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);
    }
}

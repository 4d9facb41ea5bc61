#if UNITY_5_3_OR_NEWER
using System;
using System.Runtime.InteropServices;
using AOT;
using MoonNavKit.Native;
using Unity.Collections.LowLevel.Unsafe;
using Unity.Jobs;
using Unity.Jobs.LowLevel.Unsafe;

namespace MoonNavKit
{
    /// <summary>Lends Unity's job threads to the library.</summary>
    internal static unsafe class JobWorkers
    {
        // A step has too little work for more.
        private const int MostThreads = 8;

        // The field keeps the delegate alive while the library has its address.
        private static readonly Runner RunDelegate = Run;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Runner(IntPtr task, IntPtr work, uint count, IntPtr user);

        public static mnk_workers Describe() => new()
        {
            struct_size = (uint)sizeof(mnk_workers),
            count = (uint)Math.Clamp(JobsUtility.JobWorkerCount + 1, 1, MostThreads),
            run = (void*)Marshal.GetFunctionPointerForDelegate(RunDelegate),
        };

        [MonoPInvokeCallback(typeof(Runner))]
        private static void Run(IntPtr task, IntPtr work, uint count, IntPtr user)
        {
            try
            {
                new Tasks { Task = task, Work = work }.Schedule((int)count, 1).Complete();
            }
            catch (Exception)
            {
                // No exception may cross the library, as one for scheduling from another thread would. It does whatever its workers leave.
            }
        }

        private struct Tasks : IJobParallelFor
        {
            [NativeDisableUnsafePtrRestriction] public IntPtr Task, Work;

            public readonly void Execute(int index) => ((delegate* unmanaged[Cdecl]<IntPtr, uint, void>)Task)(Work, (uint)index);
        }
    }
}
#endif

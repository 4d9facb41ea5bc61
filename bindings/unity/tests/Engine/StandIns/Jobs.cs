// Stand-ins for Unity's jobs. They show nothing about Burst or the job safety checks.
using System;

namespace Unity.Collections
{
    public enum Allocator { Persistent }

    public struct NativeArray<T> : IDisposable where T : struct
    {
        private T[] items;
        public NativeArray(int length, Allocator allocator) => items = new T[length];
        public NativeArray(NativeArray<T> source, Allocator allocator) => items = source.AsSpan().ToArray();
        public readonly int Length => items.Length;
        public readonly bool IsCreated => items != null;
        public readonly T this[int index] { get => items[index]; set => items[index] = value; }
        public readonly Span<T> AsSpan() => items;
        public void Dispose() => items = null;
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class ReadOnlyAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class WriteOnlyAttribute : Attribute { }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class NativeDisableUnsafePtrRestrictionAttribute : Attribute { }
}

namespace Unity.Burst
{
    [AttributeUsage(AttributeTargets.Struct)]
    public sealed class BurstCompileAttribute : Attribute { }
}

namespace Unity.Jobs
{
    public interface IJob
    {
        void Execute();
    }

    public interface IJobParallelFor
    {
        void Execute(int index);
    }

    public static class IJobParallelForExtensions
    {
        internal static int Scheduled { get; private set; }

        /// <summary>Runs the job at once, on other threads.</summary>
        public static JobHandle Schedule<T>(this T jobData, int arrayLength, int innerloopBatchCount) where T : struct, IJobParallelFor
        {
            Scheduled++;
            System.Threading.Tasks.Parallel.For(0, arrayLength, index => jobData.Execute(index));
            return default;
        }
    }

    public struct JobHandle
    {
        public static void ScheduleBatchedJobs() { }
        public void Complete() { }
    }

    public static class IJobExtensions
    {
        /// <summary>Runs the job at once, on this thread.</summary>
        public static JobHandle Schedule<T>(this T job) where T : struct, IJob
        {
            job.Execute();
            return default;
        }
    }
}

namespace Unity.Jobs.LowLevel.Unsafe
{
    public static class JobsUtility
    {
        public static int JobWorkerCount => 2;
    }
}

namespace AOT
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

using System;

namespace MoonNavKit
{
    /// <summary>An error from the native library, with the library's own message.</summary>
    public sealed class NavException : Exception
    {
        internal NavException(NavStatus status, string message) : base(message) => Status = status;

        /// <summary>The kind of error.</summary>
        public NavStatus Status { get; }
    }
}

using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using MoonNavKit.Native;

namespace MoonNavKit.Tests
{
    /// <summary>Holds the declarations to the C header, whose path is in MNK_HEADER.</summary>
    internal static unsafe class LayoutTests
    {
        private static string HeaderPath =>
            Environment.GetEnvironmentVariable("MNK_HEADER") ?? throw new InvalidOperationException("Set MNK_HEADER.");

        /// <summary>Its text, without comments.</summary>
        private static string Header => Regex.Replace(File.ReadAllText(HeaderPath), @"(?s:/\*.*?\*/)|//.*", "");

        public static void EveryExportIsDeclaredAndLinks()
        {
            MethodInfo[] declared = typeof(NativeMethods).GetMethods(BindingFlags.Public | BindingFlags.Static);
            Assert.Items(declared.Select(method => method.Name).OrderBy(name => name), InHeader(@"^\w.*\b(mnk_\w+)\("));
            Array.ForEach(declared, Marshal.Prelink);
        }

        public static void ConstantsHaveTheHeadersValues()
        {
            var declared = typeof(NativeMethods).GetFields().Select(constant => $"{constant.Name} {constant.GetValue(null)}");
            var defined = InHeader(@"^#define (MNK_(?!VERSION)\w+ \S+)")
                .Select(text => Regex.Replace(text, @"\b0[xX]([0-9A-Fa-f]+)[uUlL]*$", hex => $"{Convert.ToUInt64(hex.Groups[1].Value, 16)}"));
            Assert.Items(declared.OrderBy(text => text), defined.OrderBy(text => text).ToArray());
        }

        public static void StructsHaveTheCCompilersLayout()
        {
            string claims = "";
            foreach (string name in InHeader(@"^typedef struct (\w+) \{"))
            {
                Type type = typeof(NativeMethods).Assembly.GetType($"MoonNavKit.Native.{name}", throwOnError: true);
                claims += $"_Static_assert(sizeof({name}) == {Marshal.SizeOf(type)}, \"{name}\");\n";
                foreach (FieldInfo member in type.GetFields())
                {
                    claims += $"_Static_assert(offsetof({name}, {member.Name}) == {Marshal.OffsetOf(type, member.Name)}, \"{member.Name}\");\n";
                    claims += $"_Static_assert(sizeof((({name} *)0)->{member.Name}) == {Marshal.SizeOf(member.FieldType)}, \"{member.Name}\");\n";
                }
            }
            using Process compiler = Process.Start(new ProcessStartInfo("cc", "-fsyntax-only -x c -") { RedirectStandardInput = true, UseShellExecute = false });
            compiler.StandardInput.Write(Header + claims);
            compiler.StandardInput.Close();
            compiler.WaitForExit();
            Assert.Equal(0, compiler.ExitCode);
        }

        public static void WrappersHaveTheLayoutThatTheyAreCastTo()
        {
            Assert.Items(
                new[] { sizeof(NavCell), sizeof(NavRect), sizeof(NavGoal), sizeof(NavTraceStep), sizeof(NavStatus), sizeof(RawFlowField), sizeof(CrowdAgent), sizeof(NavLink), sizeof(NavUnit), sizeof(NavUnitInfo) },
                sizeof(mnk_point), sizeof(mnk_rect), sizeof(mnk_goal), sizeof(mnk_trace_step), sizeof(int), sizeof(void*), sizeof(mnk_agent), sizeof(mnk_link), sizeof(ulong), sizeof(mnk_unit_state));
            var (area, goal) = (new NavRect(1, 2, 3, 4), new NavGoal(5, 6, 7));
            Assert.Equal(new mnk_rect { x = 1, y = 2, width = 3, height = 4 }, *(mnk_rect*)&area);
            Assert.Equal(new mnk_goal { x = 5, y = 6, start_cost = 7 }, *(mnk_goal*)&goal);
        }

        private static string[] InHeader(string pattern)
        {
            string[] found = Regex.Matches(Header, pattern, RegexOptions.Multiline).Select(match => match.Groups[1].Value).OrderBy(text => text).ToArray();
            Assert.True(found.Length > 0, $"the header has {pattern}");
            return found;
        }
    }
}

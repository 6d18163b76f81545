using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Ima2ui.Tests;

// These fail when ima2ui.h changes and Ima2ui.cs does not.
internal static class HeaderTests
{
    private const BindingFlags Members =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly | BindingFlags.Instance;
    private const BindingFlags Statics = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static;
    private static readonly string Header = ReadHeader();

    public static void EveryFunctionIsImportedWithItsParameters()
    {
        MethodInfo[] imported = TypeNamed("Native").GetMethods(Statics)
            .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();
        IEnumerable<string> declared = Regex.Matches(Header, @"IMA2UI_API \w+ (ima2ui_\w+)\((.*?)\);").Select(match =>
            match.Groups[1].Value + ":" + string.Join(",", match.Groups[2].Value.Split(',')
                .Where(parameter => parameter != "void").Select(parameter => KindOf(parameter.Trim()))));
        CheckSame(declared, imported.Select(method =>
            method.Name + ":" + string.Join(",", method.GetParameters().Select(each => KindOf(each.ParameterType)))));
        foreach (MethodInfo method in imported) Marshal.Prelink(method);
        Check.That(Regex.IsMatch(Ima2uiLibrary.Version, @"^\d+\.\d+\.\d+"));
    }

    public static void EveryConstantHasItsValue()
    {
        (string Type, string Prefix)[] enums =
        [
            ("Ima2uiStatus", "ERROR"), ("DiagnosticSeverity", "SEVERITY"), ("BuiltInCatalog", "CATALOG"),
            ("Native+Answer", "ANSWER"), ("FunctionTraits", "FUNCTION"), ("Native+ClientFlags", "CLIENT"),
            ("ChangeAuthor", "AUTHOR"), ("ChangePhase", "PHASE"), ("LookTheme", "THEME"), ("Native+LookFlags", "LOOK"),
            ("PictureState", "PICTURE"), ("ViewPlacement", ""), ("Native+ViewFlags", "VIEW"), ("ViewButton", "BUTTON"),
            ("ViewKey", "KEY"), ("ViewPad", "PAD"), ("Native+CommandFlags", "COMMAND"), ("TextureAction", "TEXTURE"),
            ("ViewCursor", "CURSOR"), ("Native+FrameFlags", "FRAME"), ("Native+DumpFlags", "DUMP"),
        ];
        IEnumerable<string> ours = enums.SelectMany(each => TypeNamed(each.Type).GetFields(Statics)
            .Where(field => field.Name != "None")
            .Select(field => Plain((field.Name == "Ok" ? "" : each.Prefix) + field.Name) + "=" +
                field.GetRawConstantValue()));
        IEnumerable<string> declared = Regex.Matches(Header, @"IMA2UI_(\w+) = (1 << )?(\d+)").Select(match =>
        {
            int number = int.Parse(match.Groups[3].Value, CultureInfo.InvariantCulture);
            return Plain(match.Groups[1].Value) + "=" + (match.Groups[2].Success ? 1 << number : number);
        });
        // The header names only the first and the last of the letters.
        CheckSame(declared.Concat(Enumerable.Range('B', 24).Select(code => $"KEY{(char)code}={code}")), ours);
    }

    public static void EveryStructHasItsMembersInOrder()
    {
        MatchCollection structs = Regex.Matches(Header, @"typedef struct ima2ui_(\w+) \{(.*?); \}");
        Check.That(structs.Count > 10);
        foreach (Match match in structs.Cast<Match>())
        {
            string name = Regex.Replace(match.Groups[1].Value, "(?:^|_)(.)", at => Plain(at.Groups[1].Value));
            Type type = TypeNamed((name is "Vertex" or "Command" ? "View" : "Native+") + name);
            IEnumerable<string> declared = match.Groups[2].Value.Split(';').SelectMany(line =>
                line.Split(',').Select(member => KindOf(line.Trim()) + " " + Plain(member.Split(' ')[^1])));
            IEnumerable<string> ours = type.GetFields(Members).OrderBy(field => field.MetadataToken)
                .Select(field => KindOf(field.FieldType) + " " + Plain(field.Name));
            Check.Equal(string.Join(", ", ours), string.Join(", ", declared));
        }
    }

    public static void EveryCallbackIsStaticAndMarkedForAheadOfTimeCompilers()
    {
        var kept = (List<Delegate>)TypeNamed("Callbacks").GetField("Kept", Statics)!.GetValue(null)!;
        Check.That(kept.Count > 0);
        foreach (Delegate callback in kept)
        {
            CustomAttributeData mark = callback.Method.CustomAttributes
                .Single(each => each.AttributeType.Name == "MonoPInvokeCallbackAttribute");
            Check.That(callback.Method.IsStatic && callback.GetType().Equals(mark.ConstructorArguments[0].Value));
        }
    }

    // Without comments, and on one line.
    private static string ReadHeader()
    {
        using var reader = new StreamReader(typeof(HeaderTests).Assembly.GetManifestResourceStream("ima2ui.h")!);
        return Regex.Replace(reader.ReadToEnd(), @"(?s)(\s|/\*.*?\*/)+", " ");
    }

    private static Type TypeNamed(string name) => typeof(Client).Assembly.GetType("Ima2ui." + name, true)!;

    private static string Plain(string name) => name.Replace("_", "").ToUpperInvariant();

    private static string KindOf(string declaration) => declaration.Split(' ')[0] switch
    {
        _ when declaration.Contains('*') || declaration.Contains("_callback ") => "pointer",
        "size_t" => "size",
        "ima2ui_text" => "text",
        "float" => "float",
        "double" => "double",
        "uint8_t" => "8",
        "uint64_t" => "64",
        _ => "32",
    };

    private static string KindOf(Type type) => (type.IsEnum ? Enum.GetUnderlyingType(type) : type).Name switch
    {
        _ when type.IsByRef => "pointer",
        "IntPtr" => "pointer",
        "UIntPtr" => "size",
        "Text" => "text",
        "Single" => "float",
        "Double" => "double",
        "Byte" => "8",
        "UInt64" => "64",
        "Int32" or "UInt32" => "32",
        string other => other,
    };

    private static void CheckSame(IEnumerable<string> declared, IEnumerable<string> ours)
    {
        var different = new HashSet<string>(declared);
        Check.That(different.Count > 40);
        different.SymmetricExceptWith(ours);
        Check.Equal(string.Join(" ", different), "");
    }
}

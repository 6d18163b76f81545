// Runs each public method of the classes whose names end in "Tests", or those whose names contain the argument.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Ima2ui.Tests;

internal static class Program
{
    private static int Main(string[] arguments)
    {
        if (arguments is [nameof(ReloadOnMono.LeaveAPanelOpen)]) return ReloadOnMono.LeaveAPanelOpen();
        bool isMono = Type.GetType("Mono.Runtime") is not null;
        MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal) ||
                (isMono && type == typeof(ReloadOnMono)))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => arguments.All(test.Name.Contains))
            .ToArray();
        int failed = tests.Count(test => !Passes(test));
        Console.WriteLine($"{tests.Length - failed} of {tests.Length} passed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException thrown)
        {
            Console.WriteLine($"FAIL  {test.Name}\n{thrown.InnerException}\n");
            return false;
        }
        finally
        {
            Ima2uiLibrary.DisposeAll();
        }
    }
}

internal sealed class CheckFailedException(string message) : Exception(message);

// What a host's callback throws.
internal sealed class HostException(string message) : Exception(message);

internal static class Check
{
    public static void That(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new CheckFailedException($"The check in line {line} does not hold.");
    }

    public static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0)
    {
        if (!EqualityComparer<T>.Default.Equals(actual, expected))
        {
            throw new CheckFailedException($"Line {line} has <{actual}>, and expects <{expected}>.");
        }
    }

    public static void Has(string? text, string part, [CallerLineNumber] int line = 0)
    {
        if (text?.Contains(part) != true) throw new CheckFailedException($"Line {line} finds no <{part}> in <{text}>.");
    }

    public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new CheckFailedException($"Line {line} throws no {typeof(T).Name}.");
    }

    // Gives the message.
    public static string Fails(Ima2uiStatus status, Action action, [CallerLineNumber] int line = 0)
    {
        Ima2uiException thrown = Throws<Ima2uiException>(action, line);
        Equal(thrown.Status, status, line);
        That(thrown.Message.Length > 0, line);
        return thrown.Message;
    }
}

using System;
using System.Globalization;
using System.Reflection;

// Runs the static method that the first two arguments name, so that one assembly serves every test.
static class Program
{
    // .NET Standard 2.0 does not list this method, but the runtime has it.
    public static readonly Func<long> Allocated =
        (Func<long>)typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread").CreateDelegate(typeof(Func<long>));

    static void Main(string[] args)
    {
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NumberGroupSeparator, culture.NumberFormat.NegativeSign) = (",", ".", "\u2212");
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = culture;
        try
        {
            MethodInfo method = Type.GetType(args[0], true).GetMethod(args[1], BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic);
            Console.Write(method.Invoke(null, null));
        }
        catch (TargetInvocationException failure)
        {
            Console.Error.WriteLine(failure.InnerException);
            Environment.Exit(1);
        }
    }
}

namespace Genie.Internal
{
    using System;
    using System.Runtime.CompilerServices;

    /// <summary>Arithmetic that gives the lab's answers to the last bit.</summary>
    static class Exact
    {
        // A compiler for ARM, such as the one behind IL2CPP, may fuse a * b + c into one
        // step with one rounding. It cannot fuse across a call that it may not inline.
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static double Times(double a, double b) => a * b;

        // In a tree, numbers that are neither less nor greater are equal, NaN included.
        public static bool AtMost(double a, double b) => !(a > b);
        public static bool AtLeast(double a, double b) => !(a < b);
        public static bool Differ(double a, double b) => a < b || a > b;
        public static bool Same(double a, double b) => !Differ(a, b);

        public static double Clamp(double value, double low, double high) => Math.Min(Math.Max(value, low), high);

        /// <summary>Rounds a half up, where Math.Round would round it to even.</summary>
        public static double Round(double value)
        {
            double whole = Math.Floor(value);
            return value - whole >= 0.5 ? whole + 1 : whole;
        }

        public static double Dot(double[] a, double[] b)
        {
            double sum = 0;
            for (int i = 0; i < a.Length; i++) sum += Times(a[i], b[i]);
            return sum;
        }

        /// <summary>Nearly log(p / (1 - p)). It is made of square roots, because Math.Log differs between CPUs.</summary>
        public static double LogOdds(double p)
        {
            p = Clamp(p, 0.01, 0.99);
            double root = p / (1 - p);
            for (int i = 0; i < 5; i++) root = Math.Sqrt(root);
            return Times(16, root - 1 / root);
        }
    }
}

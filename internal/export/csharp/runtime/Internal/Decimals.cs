namespace Genie.Internal
{
    using System;
    using System.Globalization;
    using System.Numerics;

    /// <summary>Doubles as text, without losing a bit. Older runtimes do not promise that of double.Parse or of the format R.</summary>
    static class Decimals
    {
        const int LongestText = 400, WidestPower = 1000;
        const int LowestExponent = -1074, HighestExponent = 971; // of the last bit of a double

        public static bool IsFinite(double value) => Math.Abs(value) <= double.MaxValue;

        public static string Format(double value)
        {
            string text = value.ToString("R", CultureInfo.InvariantCulture);
            return TryParse(text, out double read) && read == value ? text : value.ToString("G17", CultureInfo.InvariantCulture);
        }

        /// <summary>Finds the nearest double. It fails for one that would be infinite.</summary>
        public static bool TryParse(string text, out double value)
        {
            value = 0;
            bool isNegative = text.StartsWith("-", StringComparison.Ordinal);
            string[] parts = text.Substring(isNegative ? 1 : 0).Split('e', 'E');
            string digits = parts[0];
            int point = digits.IndexOf('.'), power = 0;
            if (text.Length > LongestText || parts.Length > 2 ||
                parts.Length == 2 && !int.TryParse(parts[1], NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out power) ||
                !BigInteger.TryParse(point < 0 ? digits : digits.Remove(point, 1), NumberStyles.None, CultureInfo.InvariantCulture, out BigInteger whole))
            {
                return false;
            }
            power = Math.Min(Math.Max(power, -WidestPower), WidestPower) - (point < 0 ? 0 : digits.Length - point - 1);
            BigInteger scale = BigInteger.Pow(10, Math.Abs(power));
            double size = whole.IsZero ? 0 : power < 0 ? Nearest(whole, scale) : Nearest(whole * scale, 1);
            value = isNegative ? -size : size;
            return IsFinite(value);
        }

        static double Nearest(BigInteger numerator, BigInteger denominator)
        {
            // This guess is too low on purpose. It rises until the quotient fits 53 bits.
            int exponent = Math.Max((int)(BigInteger.Log(numerator, 2) - BigInteger.Log(denominator, 2)) - 56, LowestExponent);
            if (exponent < 0) numerator <<= -exponent;
            else denominator <<= exponent;
            for (; numerator >= denominator << 53; exponent++) denominator <<= 1;
            if (exponent > HighestExponent) return double.PositiveInfinity;
            long quotient = (long)BigInteger.DivRem(numerator, denominator, out BigInteger rest);
            int pastHalf = (rest * 2).CompareTo(denominator);
            if (pastHalf > 0 || pastHalf == 0 && quotient % 2 == 1) quotient++;
            // The quotient's leading bit carries into the exponent, as the format wants.
            return BitConverter.Int64BitsToDouble(((long)(exponent - LowestExponent) << 52) + quotient);
        }
    }
}

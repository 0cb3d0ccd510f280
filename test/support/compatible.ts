// Compares a type of today's, `Now`, with what was released, `Then`. Each comparison gives the paths at which a
// program written against the release would stop compiling, so that the compiler's error names them.

/** Compiles only if there is no break. */
export type None<Breaks extends never> = Breaks;

/** For what the library hands out. It may gain members, optional parameters and more names in a union of strings. */
export type Breaks<Now, Then, At extends string = ''> =
  Identical<Now, Then> extends true
    ? never
    : 0 extends 1 & Now
      ? At
      : [Then] extends [Primitive]
        ? UnionBreaks<Now, Then, At>
        : Identical<Extract<Now, Nullish>, Extract<Then, Nullish>> extends true
          ? ObjectBreaks<NonNullable<Now>, NonNullable<Then>, At>
          : At;

/** For what programs write themselves, which may gain only optional members. */
export type InputBreaks<Now, Then> = Breaks<Now, Then> | ([Then] extends [Now] ? never : 'asks for more');

type Nullish = null | undefined;
type Primitive = string | number | boolean | Nullish;

/** An object type that is spelled out. An interface or a class does not match, and has its own comparison. */
type Shape = Record<string, unknown>;

type Identical<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

type UnionBreaks<Now, Then, At> = [Then, Now] extends [Now, Then extends string ? string : Then] ? never : At;

type ObjectBreaks<Now, Then, At extends string> = [Now, Then] extends [
  (...parameters: infer NowIn) => infer NowOut,
  (...parameters: infer ThenIn) => infer ThenOut,
]
  ?
      | ParameterBreaks<NowIn, ThenIn, At>
      | (Identical<ThenOut, void> extends true ? never : Breaks<NowOut, ThenOut, `${At}()`>)
  : [Now, Then] extends [
        new (...parameters: infer NowIn) => infer NowOut,
        new (...parameters: infer ThenIn) => infer ThenOut,
      ]
    ? ParameterBreaks<NowIn, ThenIn, At> | Breaks<NowOut, ThenOut, At>
    : [Now, Then] extends [readonly (infer NowItem)[], readonly (infer ThenItem)[]]
      ? [Now] extends [{ [Key in keyof Then]: unknown }]
        ? Breaks<NowItem, ThenItem, `${At}[]`>
        : At
      : [Then] extends [Shape]
        ? { [Key in keyof Then & string]: MemberBreaks<Now, Then, Key, `${At}.${Key}`> }[keyof Then & string]
        : At;

type MemberBreaks<Now, Then, Key extends keyof Then, At extends string> = Key extends keyof Now
  ? [IsReadonly<Now, Key>, IsReadonly<Then, Key>] extends [true, false]
    ? At
    : Breaks<Now[Key], Then[Key], At>
  : At;

type IsReadonly<T, Key extends keyof T> = Identical<Pick<T, Key>, Readonly<Pick<T, Key>>>;

/** Every released call is still accepted. Assignment alone would not notice an option that has gone. */
type ParameterBreaks<Now extends unknown[], Then extends unknown[], At extends string> = Then extends Now
  ? { [Index in keyof Then]-?: LostOptions<Now[Index & keyof Now], Then[Index], At> }[number]
  : `${At}(parameters)`;

type LostOptions<Now, Then, At extends string> = Then extends Shape
  ? `${At}(${Exclude<keyof Then & string, keyof NonNullable<Now>>})`
  : never;

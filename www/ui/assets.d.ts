// The bundler gathers imported style sheets into one, and inlines Markdown as a string.
declare module "*.css";
declare module "*.md" {
  const text: string;
  export default text;
}
